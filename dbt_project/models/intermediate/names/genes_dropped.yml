models:
  - name: genes_dropped
    description: One row per role and reason for which SQL leaves rows of gene files out.
    columns:
      - {name: role, data_type: varchar}
      - {name: reason, data_type: varchar}
      - {name: n_rows, data_type: bigint}
      - {name: example, data_type: varchar}
