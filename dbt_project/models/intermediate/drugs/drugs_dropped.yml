models:
  - name: drugs_dropped
    description: >-
      One row per role and reason for leaving out cell lines, drugs or targets.
    columns:
      - {name: role, data_type: varchar}
      - {name: reason, data_type: varchar}
      - {name: n_rows, data_type: bigint}
      - {name: example, data_type: varchar}
