models:
  - name: matrix_line_levels
    description: >-
      One row per matrix and position on screen_lines, with the median of the nonessential
      controls (zero), how far the essential ones lie below it (gap), and whether either is odd
      among the lines.
