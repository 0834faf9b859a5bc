models:
  - name: scale_controls
    description: >-
      One row per control gene: those of the manifest's lists, and for a list that it lacks, gene
      families by HGNC's symbols. A gene on both sides is left out.
    data_tests: [{grain: {arguments: {columns: [gene_id]}}}]
