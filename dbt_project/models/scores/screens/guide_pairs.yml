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
