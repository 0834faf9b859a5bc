models:
  - name: testable_genes
    description: One row per protein-coding gene of the annotation, and per other gene that a tumour's data names.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: chrom, data_type: varchar, description: It is `unplaced` if the annotation lacks the gene.}
      - {name: start_pos, data_type: integer}
      - {name: end_pos, data_type: integer}
