models:
  - name: alterations_dropped
    description: One row per role of alterations and reason for which SQL left rows out.
    columns:
      - {name: role, data_type: varchar}
      - {name: reason, data_type: varchar}
      - {name: n_rows, data_type: bigint}
      - {name: example, data_type: varchar}
