models:
  - name: clinical_dropped
    description: One row per reason for which SQL left rows of clinical tables out.
    columns:
      - {name: role, data_type: varchar}
      - {name: reason, data_type: varchar}
      - {name: n_rows, data_type: bigint}
      - {name: example, data_type: varchar}
