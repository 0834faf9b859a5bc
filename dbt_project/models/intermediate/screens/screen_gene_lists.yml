models:
  - name: screen_gene_lists
    description: One row per listed control gene (as its own partner) or pair of related genes.
