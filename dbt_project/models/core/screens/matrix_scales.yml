models:
  - name: matrix_scales
    description: >-
      One row per matrix of effects, expression or copy numbers, with how it was checked and what
      was done to put it on its role's scale.
    data_tests: [{grain: {arguments: {columns: [dataset]}}}]
    columns:
      - name: dataset
        data_type: varchar
        description: "primary, second_crispr, rnai, expression or copy_number."
      - {name: file, data_type: varchar, description: "The matrix, as the manifest names it."}
      - name: treatment
        data_type: varchar
        description: >-
          kept (every value is as in the file), rescaled, rescaled by line, negated, log2(x + 1),
          2^x, or divided by the line's median. core.line_scales has the numbers.
      - name: is_on_scale
        data_type: boolean
        description: >
          False where the matrix's scale cannot be told. Results that need a threshold, such as
          dependency classes, are then NULL.
      - name: note
        data_type: varchar
        description: >
          In words, what was done to the matrix or could not be told of it. NULL if there is nothing
          to say.
      - name: controls
        data_type: varchar
        description: "Where the control genes came from: list, families or both."
      - name: n_essentials
        data_type: bigint
        description: Essential controls that were looked at; in a large matrix, a sample of them.
      - name: n_nonessentials
        data_type: bigint
        description: >
          Nonessential controls that were looked at; in a large matrix, a sample of them.
      - name: essential_median
        data_type: float
        description: The level of the essential controls in the file, in the median cell line.
      - name: nonessential_median
        data_type: float
        description: The level of the nonessential controls in the file, in the median cell line.
      - name: control_auroc
        data_type: double
        description: >-
          The chance that an essential control is below a nonessential one: near 1 for effects,
          near 0 for expression.
