sources:
  - name: results
    tables:
      - name: quality_covariates
        description: One row per component of screen quality, along the model axis.
        config:
          meta:
            written_by: [flows.fits.screens_dependencies.fit_dependencies]
        columns:
          - {name: component, data_type: integer}
          - {name: loadings, data_type: 'float[]'}
