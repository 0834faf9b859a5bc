models:
  - name: confidence_contributions
    description: One row per scored gene and feature.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: feature, data_type: varchar}
      - {name: value, data_type: double}
