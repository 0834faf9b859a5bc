models:
  - name: matched_interactions
    description: One row per row of a network file, with its genes and any reason to drop it.
