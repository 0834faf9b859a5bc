sources:
  - name: raw
    tables:
      - name: count_guide_genes
        description: One row per guide of a count table and gene that it is said to cut.
        columns:
          - {name: file_index, data_type: integer}
          - {name: guide, data_type: varchar}
          - {name: gene_label, data_type: varchar}
