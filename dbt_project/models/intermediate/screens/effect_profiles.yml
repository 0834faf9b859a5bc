models:
  - name: effect_profiles
    description: One row per dataset and gene, with its effects along model_axis.
    data_tests: [{grain: {arguments: {columns: [dataset, gene_id]}}}]
