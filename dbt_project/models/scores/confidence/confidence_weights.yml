models:
  - name: confidence_weights
    description: One row per term of the confidence regression, beside its published weight.
    data_tests:
      - grain: {arguments: {columns: [feature]}}
    columns:
      - name: feature
        data_type: varchar
        description: intercept, or a feature of scores.gene_confidence.
      - name: weight
        data_type: double
        description: >-
          Weight of the standardised feature, fitted on all genes or, for spread and
          guide_reliability, fixed. NULL when no gene has it. A gene is scored with weights
          fitted without it.
      - name: weight_low
        data_type: double
        description: >
          Lower end of the weight's 90% interval over resampled labels and redrawn priors.
      - name: weight_high
        data_type: double
        description: Upper end of the weight's 90% interval.
      - name: published_weight
        data_type: double
        description: DepMap's weight, on which the prior is centred; NULL for a fixed one.
      - name: n_genes_measured
        data_type: integer
        description: Genes that have the feature.
      - name: fill_value
        data_type: double
        description: The feature's median, which stands in for the genes that lack it.
      - name: mean
        data_type: double
        description: Mean of the feature after filling.
      - name: sd
        data_type: double
        description: >
          The feature's standard deviation once gaps are filled, but at least half of what it was
          before. NULL if the feature is constant, and it then contributes 0.
      - name: fixed_weight
        data_type: double
        description: >-
          The weight that confidence uses in place of a fitted one. NULL where it uses the fitted
          weight, as published_confidence always does.
