models:
  - name: structural_alterations
    description: One row per sample, gene and kind of alteration, other than mutations.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: symbol, data_type: varchar}
      - {name: kind, data_type: varchar}
      - {name: detail, data_type: varchar}
