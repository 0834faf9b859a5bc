models:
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
      - {name: n_models, description: '{{ doc("pair_n_models") }}'}
      - {name: mean_se, description: '{{ doc("pair_mean_se") }}'}
      - {name: mean_mean, description: '{{ doc("pair_mean_mean") }}'}
      - {name: max_mean, description: '{{ doc("pair_max_mean") }}'}
      - {name: min_mean, description: '{{ doc("pair_min_mean") }}'}
      - {name: var_se, description: '{{ doc("pair_var_se") }}'}
      - {name: var_mean, description: '{{ doc("pair_var_mean") }}'}
      - {name: max_var, description: '{{ doc("pair_max_var") }}'}
      - {name: min_var, description: '{{ doc("pair_min_var") }}'}
      - {name: corr, description: '{{ doc("pair_corr") }}'}
      - {name: spearman, description: '{{ doc("pair_spearman") }}'}
      - {name: centered_se, description: '{{ doc("pair_centered_se") }}'}
      - {name: max_max, description: '{{ doc("pair_max_max") }}'}
      - {name: min_min, description: '{{ doc("pair_min_min") }}'}
      - {name: status_agreement, description: '{{ doc("pair_status_agreement") }}'}
      - {name: agreement, description: '{{ doc("pair_agreement") }}'}
