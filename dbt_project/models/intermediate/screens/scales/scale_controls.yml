models:
  - name: scale_controls
    description: >-
      One row per control gene: those of the manifest's lists, and for a list that it lacks, gene
      families by HGNC's symbols. A gene on both sides is left out.
    data_tests: [{grain: {arguments: {columns: [gene_id]}}}]
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: is_essential, data_type: boolean}
      - {name: source, data_type: varchar}
