models:
  - name: cancer_gene_ablations
    description: One row per feature group and evaluation, for the `paper` model refitted without that group.
    data_tests: [{grain: {arguments: {columns: [feature_group, evaluation]}}}]
    columns:
      - {name: feature_group, description: '{{ doc("cancer_gene_feature_group") }}'}
      - {name: evaluation, description: '{{ doc("cancer_gene_evaluation") }}'}
      - {name: auroc, description: AUROC without the group.}
      - {name: auroc_change, description: That less the AUROC with all groups.}
      - {name: log_loss, description: Log loss without the group.}
      - {name: log_loss_change, description: That less the log loss with all groups.}
