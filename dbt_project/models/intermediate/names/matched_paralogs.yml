models:
  - name: matched_paralogs
    description: One row per row of the paralogs file, with its genes.
