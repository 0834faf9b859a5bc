models:
  - name: used_lines
    description: >-
      One row, with the places in a profile of the lines that are neither failed screens nor copies.
