models:
  - name: guide_pairs
    description: One row per pair of one gene's measured guides, with how well they agree.
    data_tests:
      - grain: {arguments: {columns: [gene_id, guide_1, guide_2]}}
    columns:
      - name: gene_id
        description: '{{ doc("gene_id") }}'
      - name: symbol
        description: '{{ doc("symbol") }}'
      - name: guide_1
        description: The guide that sorts first.
      - name: guide_2
        description: The other guide.
      - &n_models
        name: n_models
        description: Cell lines in which both profiles have a value. Below 20, the rest is NULL.
      - &mean_se
        name: mean_se
        description: Squared difference of the two means.
      - &mean_mean
        name: mean_mean
        description: Average of the two means.
      - &max_mean
        name: max_mean
        description: Larger of the two means.
      - &min_mean
        name: min_mean
        description: Smaller of the two means.
      - &var_se
        name: var_se
        description: Absolute difference of the two variances.
      - &var_mean
        name: var_mean
        description: Average of the two variances.
      - &max_var
        name: max_var
        description: Larger of the two variances.
      - &min_var
        name: min_var
        description: Smaller of the two variances.
      - &corr
        name: corr
        description: Pearson correlation; NULL if either profile is constant.
      - &spearman
        name: spearman
        description: Spearman correlation within the shared lines; NULL if either is constant.
      - &centered_se
        name: centered_se
        description: Mean squared difference after each profile's mean is removed.
      - &max_max
        name: max_max
        description: Highest value in either profile.
      - &min_min
        name: min_min
        description: Lowest value in either profile.
      - &status_agreement
        name: status_agreement
        description: Share of lines in which both, or neither, are below -0.5.
      - &agreement
        name: agreement
        description: The forest's probability that the two profiles belong to one gene.

  - name: dataset_pairs
    description: >-
      One row per screened gene and other dataset that holds it, with how well that dataset's
      profile agrees with the primary one.
    data_tests:
      - grain: {arguments: {columns: [gene_id, dataset]}}
    columns:
      - name: gene_id
        description: '{{ doc("gene_id") }}'
      - name: symbol
        description: '{{ doc("symbol") }}'
      - name: dataset
        description: The other dataset, second_crispr or rnai.
      - *n_models
      - *mean_se
      - *mean_mean
      - *max_mean
      - *min_mean
      - *var_se
      - *var_mean
      - *max_var
      - *min_var
      - *corr
      - *spearman
      - *centered_se
      - *max_max
      - *min_min
      - *status_agreement
      - *agreement
