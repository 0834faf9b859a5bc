models:
  - name: screen_file_lines
    description: >-
      One row per line, screen or replicate of each matrix, and per line of a long mutations file
      (which has no position), with the dataset that it belongs to.
