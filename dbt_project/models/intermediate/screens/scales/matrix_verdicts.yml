models:
  - name: matrix_verdicts
    description: >-
      One row per matrix of effects, expression or copy numbers, with what puts it on its role's
      scale, or with what it looks like if it is something else.
