models:
  - name: hgnc_genes
    description: One row per approved HGNC gene.
