sources:
  - name: results
    tables:
      - name: dependency_profiles
        description: One row per screened gene, along the model axis.
        config:
          meta:
            written_by: [flows.fits.screens_dependencies.fit_dependencies]
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: probabilities, data_type: 'float[]'}
