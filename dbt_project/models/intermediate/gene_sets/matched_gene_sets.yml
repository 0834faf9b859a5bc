models:
  - name: matched_gene_sets
    description: >-
      One row per gene of each set in `gene_sets`, with its gene or the reason for none.
