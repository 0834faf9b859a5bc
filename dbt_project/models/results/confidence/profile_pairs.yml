models:
  - name: profile_pairs
    description: >-
      One row per pair of profiles of one gene. The guides are NULL when datasets are compared.
    columns:
      - {name: comparison, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: guide_1, data_type: varchar}
      - {name: guide_2, data_type: varchar}
      - {name: n_models, data_type: integer}
      - {name: mean_se, data_type: double}
      - {name: mean_mean, data_type: double}
      - {name: max_mean, data_type: double}
      - {name: min_mean, data_type: double}
      - {name: var_se, data_type: double}
      - {name: var_mean, data_type: double}
      - {name: max_var, data_type: double}
      - {name: min_var, data_type: double}
      - {name: corr, data_type: double}
      - {name: spearman, data_type: double}
      - {name: centered_se, data_type: double}
      - {name: max_max, data_type: double}
      - {name: min_min, data_type: double}
      - {name: status_agreement, data_type: double}
      - {name: agreement, data_type: double}
