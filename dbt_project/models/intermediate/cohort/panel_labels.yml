models:
  - name: panel_labels
    description: One row per panel and name in its list of genes, with the gene that the name stands for.
