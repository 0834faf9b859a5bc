models:
  - name: named_predictors
    description: One row per gene, predictive model and top feature, with its name in words.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: symbol, data_type: varchar}
      - {name: model, data_type: varchar}
      - {name: rank, data_type: integer}
      - {name: feature, data_type: varchar}
      - {name: kind, data_type: varchar}
      - {name: feature_gene_id, data_type: varchar}
      - {name: feature_symbol, data_type: varchar}
      - {name: importance, data_type: double}
      - {name: correlation, data_type: double}
      - {name: is_confounder, data_type: boolean}
