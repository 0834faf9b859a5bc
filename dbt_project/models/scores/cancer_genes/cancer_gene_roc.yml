models:
  - name: cancer_gene_roc
    description: One row per model, evaluation and point of the ROC curve.
    data_tests: [{grain: {arguments: {columns: [model, evaluation, point]}}}]
    columns:
      - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
      - {name: evaluation, data_type: varchar, description: '{{ doc("cancer_gene_evaluation") }}'}
      - {name: point, data_type: integer, description: "The order along the curve, from 0."}
      - name: threshold
        data_type: double
        description: >
          Genes with at least this probability count as predicted cancer genes. NULL at the origin.
      - name: false_positive_rate
        data_type: double
        description: The share of the other genes that reach the threshold.
      - name: true_positive_rate
        data_type: double
        description: The share of the cancer genes that reach the threshold.
