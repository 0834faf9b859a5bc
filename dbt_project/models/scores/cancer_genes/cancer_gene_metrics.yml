models:
  - name: cancer_gene_metrics
    description: One row per model, evaluation and metric. The model `role_leaning` has only `auroc`, of oncogenes against tumour suppressors.
    data_tests: [{grain: {arguments: {columns: [model, evaluation, metric]}}}]
    columns:
      - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
      - {name: evaluation, data_type: varchar, description: '{{ doc("cancer_gene_evaluation") }}'}
      - name: metric
        data_type: varchar
        description: "One of `auroc`, `auroc_matched` (among equally studied genes), `auprc`, `log_loss`, `mean_probability` and `base_rate`; or, at the threshold, `sensitivity`, `specificity`, `precision`, `f1` and `mcc`."
      - {name: value, data_type: double, description: "The metric's value, or NULL where it is undefined."}
