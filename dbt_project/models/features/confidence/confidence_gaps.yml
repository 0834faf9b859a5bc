models:
  - name: confidence_gaps
    description: One row per screened gene and feature, with the reason that holds if it is NULL.
