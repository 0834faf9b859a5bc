models:
  - name: cancer_gene_feature_impact
    description: One row per model and feature, with the loss from shuffling it among held-out genes.
    data_tests: [{grain: {arguments: {columns: [model, feature]}}}]
    columns:
      - {name: model, data_type: varchar, description: "The model: `paper` or `full`."}
      - {name: feature, data_type: varchar, description: '{{ doc("cancer_gene_feature") }}'}
      - {name: feature_group, data_type: varchar, description: '{{ doc("cancer_gene_feature_group") }}'}
      - name: loss_increase
        data_type: double
        description: >
          The rise in log loss when the feature is shuffled. Near or below 0, the model gains
          nothing from the feature.
      - name: impact
        data_type: double
        description: >
          The rise in log loss, as a percentage of the rise for the model's most important feature.
          It is at least 0.
