models:
  - name: counts_dropped
    description: >-
      One row per reason for which guides, replicates or screens of the read counts were left out.
    columns:
      - {name: role, data_type: varchar}
      - {name: reason, data_type: varchar}
      - {name: n_rows, data_type: bigint}
      - {name: example, data_type: varchar}
