models:
  - name: matrix_layouts
    description: >-
      One row per matrix and dataset in it. For each of screen_lines (only the screened ones, but
      for omics), the positions of that line's values in the raw lists.
