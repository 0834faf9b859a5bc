models:
  - name: guide_pairs
    description: One row per pair of one gene's measured guides, with how well they agree.
    data_tests:
      - grain: {arguments: {columns: [gene_id, guide_1, guide_2]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: guide_1
        data_type: varchar
        description: The guide that sorts first.
      - name: guide_2
        data_type: varchar
        description: The other guide.
      - {name: n_models, data_type: integer, description: '{{ doc("pair_n_models") }}'}
      - {name: mean_se, data_type: double, description: '{{ doc("pair_mean_se") }}'}
      - {name: mean_mean, data_type: double, description: '{{ doc("pair_mean_mean") }}'}
      - {name: max_mean, data_type: double, description: '{{ doc("pair_max_mean") }}'}
      - {name: min_mean, data_type: double, description: '{{ doc("pair_min_mean") }}'}
      - {name: var_se, data_type: double, description: '{{ doc("pair_var_se") }}'}
      - {name: var_mean, data_type: double, description: '{{ doc("pair_var_mean") }}'}
      - {name: max_var, data_type: double, description: '{{ doc("pair_max_var") }}'}
      - {name: min_var, data_type: double, description: '{{ doc("pair_min_var") }}'}
      - {name: corr, data_type: double, description: '{{ doc("pair_corr") }}'}
      - {name: spearman, data_type: double, description: '{{ doc("pair_spearman") }}'}
      - {name: centered_se, data_type: double, description: '{{ doc("pair_centered_se") }}'}
      - {name: max_max, data_type: double, description: '{{ doc("pair_max_max") }}'}
      - {name: min_min, data_type: double, description: '{{ doc("pair_min_min") }}'}
      - name: status_agreement
        data_type: double
        description: '{{ doc("pair_status_agreement") }}'
      - {name: agreement, data_type: double, description: '{{ doc("pair_agreement") }}'}
