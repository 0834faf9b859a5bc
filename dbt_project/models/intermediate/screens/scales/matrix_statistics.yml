models:
  - name: matrix_statistics
    description: >-
      One row per matrix of effects, expression or copy numbers, with the shape of its values and
      how its control genes lie.
