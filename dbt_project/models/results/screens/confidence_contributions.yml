sources:
  - name: results
    tables:
      - name: confidence_contributions
        description: One row per scored gene and feature.
        config:
          meta:
            written_by: [flows.fits.screens_confidence.fit_confidence]
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: feature, data_type: varchar}
          - {name: value, data_type: double}
