models:
  - name: profile_predictors
    description: One row per gene, predictive model and top feature.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: model, data_type: varchar}
      - {name: rank, data_type: integer}
      - {name: kind, data_type: varchar}
      - {name: source, data_type: varchar}
      - {name: feature_gene_id, data_type: varchar}
      - {name: importance, data_type: double}
      - {name: correlation, data_type: double}
