models:
  - name: screened_genes
    description: One row per gene that any file of the screens section measures or targets.
