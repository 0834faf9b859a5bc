models:
  - name: coding_genes
    description: One row per approved protein-coding gene of HGNC. The screens add none.
