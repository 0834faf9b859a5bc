models:
  - name: matrix_samples
    description: >-
      One row per matrix (dataset) and gene that it is judged by: its control genes, and 500
      genes at random. The values are as read, but negated where the manifest says `kind:
      reversed`.
