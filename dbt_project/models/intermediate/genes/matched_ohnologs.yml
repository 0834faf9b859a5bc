models:
  - name: matched_ohnologs
    description: One row per row of an ohnologs file, with its genes and why any is lacking.
