models:
  - name: cancer_gene_leaderboard
    description: One row per configuration tried on the paper's features, and one for their blend.
    data_tests: [{grain: {arguments: {columns: [configuration]}}}]
    columns:
      - name: configuration
        data_type: varchar
        description: "The kind of model and its parameters, in words."
      - name: kind
        data_type: varchar
        description: "One of `boosted_trees`, `boosted_stumps`, `random_forest`, `logistic_regression` and `blend`."
      - name: rank
        data_type: integer
        description: "Its place by `cv_log_loss`, from 1. NULL for the blend."
      - {name: learning_rate, data_type: double, description: The learning rate of a boosted model.}
      - {name: max_depth, data_type: integer, description: The greatest depth of a tree.}
      - name: negatives_per_positive
        data_type: double
        description: The ratio to which unlabelled genes are sampled.
      - {name: cv_log_loss, data_type: double, description: Log loss over the folds. Lower is better.}
      - {name: cv_auroc, data_type: double, description: AUROC over the folds.}
      - name: holdout_log_loss
        data_type: double
        description: "Log loss on the holdout, which decides nothing."
      - name: holdout_auroc
        data_type: double
        description: "AUROC on the holdout, which decides nothing."
      - {name: is_paper_model, data_type: boolean, description: Whether it is the `paper` model.}
      - {name: is_in_blend, data_type: boolean, description: Whether it is part of `paper_blend`.}
