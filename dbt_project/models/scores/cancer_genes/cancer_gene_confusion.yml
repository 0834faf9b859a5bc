models:
  - name: cancer_gene_confusion
    description: One row per model and evaluation, with the confusion matrix at the threshold.
    data_tests: [{grain: {arguments: {columns: [model, evaluation]}}}]
    columns:
      - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
      - {name: evaluation, data_type: varchar, description: '{{ doc("cancer_gene_evaluation") }}'}
      - name: threshold
        data_type: double
        description: >
          The probability at which cross-validation reaches the setting `specificity`, 89% by
          default.
      - {name: true_positives, data_type: integer, description: Cancer genes above the threshold.}
      - {name: false_positives, data_type: integer, description: Other genes above the threshold.}
      - {name: false_negatives, data_type: integer, description: Cancer genes at or below the threshold.}
      - {name: true_negatives, data_type: integer, description: Other genes at or below the threshold.}
      - name: beats_chance
        data_type: boolean
        description: "Whether a rank test puts the AUROC above 0.5, at p < 0.01."
