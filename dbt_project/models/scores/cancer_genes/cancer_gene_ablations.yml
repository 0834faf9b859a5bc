models:
  - name: cancer_gene_ablations
    description: One row per feature group and evaluation, for the `paper` model refitted without that group.
    data_tests: [{grain: {arguments: {columns: [feature_group, evaluation]}}}]
    columns:
      - name: feature_group
        data_type: varchar
        description: '{{ doc("cancer_gene_feature_group") }}'
      - {name: evaluation, data_type: varchar, description: '{{ doc("cancer_gene_evaluation") }}'}
      - {name: auroc, data_type: double, description: AUROC without the group.}
      - name: auroc_change
        data_type: double
        description: "The AUROC without the group, minus the AUROC with all groups."
      - {name: log_loss, data_type: double, description: Log loss without the group.}
      - name: log_loss_change
        data_type: double
        description: The log loss without the group, minus the log loss with all groups.
