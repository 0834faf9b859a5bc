models:
  - name: matched_pathways
    description: One row per member of a gene set, with its gene and any reason to drop it.
