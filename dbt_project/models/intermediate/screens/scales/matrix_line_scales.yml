models:
  - name: matrix_line_scales
    description: >-
      One row per converted matrix and position on screen_lines. A line without a unit is left
      out.
