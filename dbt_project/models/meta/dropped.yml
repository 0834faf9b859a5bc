models:
  - name: dropped
    description: One row per role and reason for which input rows are in no table.
    data_tests: [{grain: {arguments: {columns: [role, reason]}}}]
    columns:
      - {name: role, description: '{{ doc("role") }}'}
      - {name: reason, description: Why the rows were left out.}
      - {name: n_rows, description: How many were left out.}
      - {name: example, description: One of them.}
