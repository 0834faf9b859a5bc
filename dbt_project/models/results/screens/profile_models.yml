sources:
  - name: results
    tables:
      - name: profile_models
        description: One row per gene and predictive model.
        config:
          meta:
            written_by: [flows.fits.screens_predictability.fit_predictability]
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: model, data_type: varchar}
          - {name: pearson, data_type: double}
