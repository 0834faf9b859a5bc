models:
  - name: matrix_conversions
    description: >-
      One row per matrix that is not on its role's scale, with each line's zero and unit.
