models:
  - name: confidence_validation
    description: >-
      One row per second dataset and predictor, with how well the predictor ranks genes by their
      profile's Pearson correlation with that dataset. Both confidences are made anew without
      the dataset.
    data_tests:
      - grain: {arguments: {columns: [dataset, predictor]}}
    columns:
      - name: dataset
        data_type: varchar
        description: The dataset of core.gene_effects that is tested on.
      - name: predictor
        data_type: varchar
        description: >-
          confidence, published_confidence, or a baseline: spread (the profile's standard
          deviation), mean_effect (deepest first), guide_agreement (guide_consistency_mean) or
          guide_correlation (mean Pearson correlation of its guides).
      - name: n_genes
        data_type: integer
        description: Genes that vary in both datasets over at least five shared lines.
      - name: n_models
        data_type: integer
        description: The median gene's shared lines.
      - name: spearman
        data_type: double
        description: Spearman correlation of the predictor with the genes' agreement.
      - name: spearman_low
        data_type: double
        description: The lower end of the Spearman correlation's 95% bootstrap interval over genes.
      - name: spearman_high
        data_type: double
        description: The upper end of the Spearman correlation's 95% bootstrap interval over genes.
      - name: lead
        data_type: double
        description: >
          The Spearman correlation of confidence, minus that of this predictor. NULL for confidence
          itself.
      - name: lead_low
        data_type: double
        description: Lower end of the lead's 95% interval.
      - name: lead_high
        data_type: double
        description: Upper end of the lead's 95% interval.
      - name: verdict
        data_type: varchar
        description: >
          How confidence compares with this predictor. It is `better` if the lead's interval lies
          above 0, `worse` if it lies below 0, and otherwise `level`.
