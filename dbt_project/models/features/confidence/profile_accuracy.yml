models:
  - name: profile_accuracy
    description: One row per gene and predictive model, with its accuracy and top feature.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: symbol, data_type: varchar}
      - {name: model, data_type: varchar}
      - {name: pearson, data_type: double}
      - {name: top_feature, data_type: varchar}
      - {name: top_feature_importance, data_type: double}
      - {name: top_feature_confounder, data_type: boolean}
