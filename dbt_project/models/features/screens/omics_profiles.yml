models:
  - name: omics_profiles
    description: One row per omics file (kind and source) and gene, with its values along model_axis.
    data_tests: [{grain: {arguments: {columns: [kind, source, gene_id]}}}]
