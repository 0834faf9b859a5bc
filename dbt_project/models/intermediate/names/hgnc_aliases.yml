models:
  - name: hgnc_aliases
    description: One row per name or ID that HGNC gives a gene, and gene.
