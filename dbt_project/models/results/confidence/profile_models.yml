models:
  - name: profile_models
    description: One row per gene and predictive model.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: model, data_type: varchar}
      - {name: pearson, data_type: double}
