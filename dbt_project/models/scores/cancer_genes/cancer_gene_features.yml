models:
  - name: cancer_gene_features
    description: One row per model and feature offered to it, saying whether it was used.
    data_tests: [{grain: {arguments: {columns: [model, feature]}}}]
    columns:
      - {name: model, data_type: varchar, description: "The model: `paper` or `full`."}
      - {name: feature, data_type: varchar, description: '{{ doc("cancer_gene_feature") }}'}
      - {name: feature_group, data_type: varchar, description: '{{ doc("cancer_gene_feature_group") }}'}
      - name: coverage
        data_type: double
        description: The share of protein-coding genes that have a value.
      - name: gini
        data_type: double
        description: >
          How well the feature alone predicts the label outside the holdout, as |2 x AUROC - 1|.
      - {name: is_used, data_type: boolean, description: Whether the model uses the feature.}
      - {name: reason, data_type: varchar, description: Why the feature was left out. NULL if it is used.}
