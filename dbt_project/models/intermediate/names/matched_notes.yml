models:
  - name: matched_notes
    description: One row per row and column of a file of gene notes, with its gene.
