models:
  - name: dependency_profiles
    description: One row per screened gene, along the model axis.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: probabilities, data_type: 'float[]'}
