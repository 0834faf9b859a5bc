models:
  - name: gene_correlates
    description: One row per gene and top correlate.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: partner_id, data_type: varchar}
      - {name: rank, data_type: integer}
      - {name: n_models, data_type: integer}
      - {name: correlation, data_type: double}
      - {name: p_value, data_type: double}
