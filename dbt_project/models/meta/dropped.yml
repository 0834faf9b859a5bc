models:
  - name: dropped
    description: One row per role and reason for which input rows are in no table.
    data_tests: [{grain: {arguments: {columns: [role, reason]}}}]
    columns:
      - {name: role, data_type: varchar, description: '{{ doc("role") }}'}
      - {name: reason, data_type: varchar, description: Why the rows were left out.}
      - {name: n_rows, data_type: bigint, description: The number of rows that were left out for this reason.}
      - {name: example, data_type: varchar, description: One of the rows that were left out.}
      - name: is_routine
        data_type: boolean
        description: >
          Whether a sound file is expected to lose such rows, as it does its silent calls. Every
          other loss leads the summary of a refresh.
