models:
  - name: alteration_genes
    description: One row per name of a gene in the files of discrete calls and of fusions.
    columns:
      - {name: gene_label, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: symbol, data_type: varchar}
      - {name: reason, data_type: varchar, description: Why it names no gene.}
