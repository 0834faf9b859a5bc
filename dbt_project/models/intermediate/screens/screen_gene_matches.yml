models:
  - name: screen_gene_matches
    description: One row per gene label in any screens file, with the gene that it names.
