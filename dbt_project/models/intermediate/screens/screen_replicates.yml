models:
  - name: screen_replicates
    description: One row per replicate of the replicate map, with its line.
