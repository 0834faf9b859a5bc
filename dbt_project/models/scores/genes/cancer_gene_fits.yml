sources:
  - name: scores
    tables:
      - name: cancer_gene_predictions
        description: One row per model and protein-coding gene, with its out-of-fold probability.
        data_tests: [{grain: {arguments: {columns: [model, gene_id]}}}]
        columns:
          - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
          - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
          - {name: fold, data_type: integer, description: '{{ doc("cancer_gene_fold") }}'}
          - {name: probability, data_type: double, description: The probability that it is a cancer gene.}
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
            description: "How well it alone tells the label outside the holdout, as |2 x AUROC - 1|."
          - {name: is_used, data_type: boolean, description: Whether the model has it.}
          - {name: reason, data_type: varchar, description: Why it was left out.}
      - name: cancer_gene_feature_impact
        description: One row per model and feature, with the loss from shuffling it among held-out genes.
        data_tests: [{grain: {arguments: {columns: [model, feature]}}}]
        columns:
          - {name: model, data_type: varchar, description: "The model: `paper` or `full`."}
          - {name: feature, data_type: varchar, description: '{{ doc("cancer_gene_feature") }}'}
          - {name: feature_group, data_type: varchar, description: '{{ doc("cancer_gene_feature_group") }}'}
          - name: loss_increase
            data_type: double
            description: "The rise in log loss. Near or below 0, the model gains nothing from it."
          - name: impact
            data_type: double
            description: "The rise as a percentage of the model's greatest, and no less than 0."
      - name: cancer_gene_contributions
        description: One row per gene and leading reason for its `probability`. A gene's contributions and its `baseline` add up to the log-odds.
        data_tests: [{grain: {arguments: {columns: [gene_id, rank]}}}]
        columns:
          - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
          - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
          - name: rank
            data_type: integer
            description: 1 for the largest contribution either way. The last row sums all other features.
          - {name: feature, data_type: varchar, description: '{{ doc("cancer_gene_feature") }}'}
          - {name: feature_group, data_type: varchar, description: '{{ doc("cancer_gene_feature_group") }}'}
          - name: contribution
            data_type: double
            description: "What it adds to the log-odds: TreeSHAP plus the linear term."
          - name: value
            data_type: double
            description: "The gene's value, for a feature that is one number."
          - name: detail
            data_type: varchar
            description: "The gene's category, or the partner, pathway, term or family that counts most in its favour."
          - name: baseline
            data_type: double
            description: "The log-odds before any feature, the same in all rows of a gene."
  - name: results
    tables:
      - name: gene_embeddings
        description: One row per network or collection of gene sets, and gene in it.
        columns:
          - {name: feature_group, data_type: varchar, description: '{{ doc("cancer_gene_feature_group") }}'}
          - {name: source, data_type: varchar, description: The network or collection.}
          - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
          - {name: components, data_type: "float[]", description: Its leading singular components.}
      - name: cancer_gene_roles
        description: One row per protein-coding gene, with its out-of-fold role leaning.
        columns:
          - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
          - name: oncogene_probability
            data_type: double
            description: The chance of being an oncogene rather than a suppressor.
