sources:
  - name: raw
    tables:
      - name: reader_dropped
        description: One row per role and reason for which a reader left rows out.
        columns:
          - {name: role, data_type: varchar}
          - {name: reason, data_type: varchar}
          - {name: n_rows, data_type: bigint}
          - {name: example, data_type: varchar}
