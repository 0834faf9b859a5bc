sources:
  - name: scores
    tables:
      - name: cancer_gene_metrics
        description: One row per model, evaluation and metric. The model `role_leaning` has only `auroc`, of oncogenes against tumour suppressors.
        data_tests: [{grain: {arguments: {columns: [model, evaluation, metric]}}}]
        columns:
          - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
          - {name: evaluation, data_type: varchar, description: '{{ doc("cancer_gene_evaluation") }}'}
          - name: metric
            data_type: varchar
            description: "One of `auroc`, `auroc_matched` (among equally studied genes), `auprc`, `log_loss`, `mean_probability` and `base_rate`; or, at the threshold, `sensitivity`, `specificity`, `precision`, `f1` and `mcc`."
          - {name: value, data_type: double, description: "Its value, or NULL where it is undefined."}
      - name: cancer_gene_confusion
        description: One row per model and evaluation, with the confusion matrix at the threshold.
        data_tests: [{grain: {arguments: {columns: [model, evaluation]}}}]
        columns:
          - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
          - {name: evaluation, data_type: varchar, description: '{{ doc("cancer_gene_evaluation") }}'}
          - name: threshold
            data_type: double
            description: The probability that gives the set specificity over the folds.
          - {name: true_positives, data_type: integer, description: Cancer genes above the threshold.}
          - {name: false_positives, data_type: integer, description: Other genes above it.}
          - {name: false_negatives, data_type: integer, description: Cancer genes at or below it.}
          - {name: true_negatives, data_type: integer, description: Other genes at or below it.}
          - name: beats_chance
            data_type: boolean
            description: "Whether a rank test puts the AUROC above 0.5, at p < 0.01."
      - name: cancer_gene_roc
        description: One row per model, evaluation and point of the ROC curve.
        data_tests: [{grain: {arguments: {columns: [model, evaluation, point]}}}]
        columns:
          - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
          - {name: evaluation, data_type: varchar, description: '{{ doc("cancer_gene_evaluation") }}'}
          - {name: point, data_type: integer, description: "The order along the curve, from 0."}
          - name: threshold
            data_type: double
            description: Genes at or above it are called. NULL at the origin.
          - {name: false_positive_rate, data_type: double, description: The share of other genes called.}
          - {name: true_positive_rate, data_type: double, description: The share of cancer genes called.}
      - name: cancer_gene_lift
        description: One row per model, evaluation and tenth of the genes by probability.
        data_tests: [{grain: {arguments: {columns: [model, evaluation, bin]}}}]
        columns:
          - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
          - {name: evaluation, data_type: varchar, description: '{{ doc("cancer_gene_evaluation") }}'}
          - name: bin
            data_type: integer
            description: "From 1, the lowest probabilities, to 10, the highest."
          - {name: n_genes, data_type: integer, description: The number of genes in the bin.}
          - {name: mean_probability, data_type: double, description: Their mean probability.}
          - {name: actual_rate, data_type: double, description: The share of them that are cancer genes.}
          - name: lift
            data_type: double
            description: That share over the share among all the genes judged.
      - name: cancer_gene_distribution
        description: One row per model, evaluation, class and band of probability 0.02 wide.
        data_tests: [{grain: {arguments: {columns: [model, evaluation, is_cancer_gene, bin_start]}}}]
        columns:
          - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
          - {name: evaluation, data_type: varchar, description: '{{ doc("cancer_gene_evaluation") }}'}
          - {name: is_cancer_gene, data_type: boolean, description: The class.}
          - {name: bin_start, data_type: double, description: The band's lower end.}
          - {name: bin_end, data_type: double, description: The band's upper end.}
          - {name: n_genes, data_type: integer, description: The number of genes in the bin.}
          - {name: share, data_type: double, description: Their share of the class.}
