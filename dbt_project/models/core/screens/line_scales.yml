models:
  - name: line_scales
    description: >-
      One row per rescaled matrix and cell line. The file's value is zero_point + unit * the
      published one.
    data_tests: [{grain: {arguments: {columns: [dataset, model_id]}}}]
    columns:
      - {name: dataset, data_type: varchar, description: As in core.matrix_scales.}
      - name: model_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('models'), field: model_id}}}]
        description: '{{ doc("model_id") }}'
      - {name: zero_point, data_type: float, description: The value in the file that became 0.}
      - name: unit
        data_type: float
        description: >-
          The distance in the file that became 1. NULL for a line that was left out because its
          control genes do not separate.
