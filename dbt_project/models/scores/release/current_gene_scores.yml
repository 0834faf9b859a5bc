models:
  - name: current_gene_scores
    description: One row per gene and score of this release that the history keeps.
    config: {contract: {enforced: false}}
    data_tests: [{grain: {arguments: {columns: [gene_id, score]}}}]
