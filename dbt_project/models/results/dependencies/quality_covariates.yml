models:
  - name: quality_covariates
    description: One row per component of screen quality, along the model axis.
    columns:
      - {name: component, data_type: integer}
      - {name: loadings, data_type: 'float[]'}
