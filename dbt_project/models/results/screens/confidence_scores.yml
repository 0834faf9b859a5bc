sources:
  - name: results
    tables:
      - name: confidence_scores
        description: One row per screened gene.
        config:
          meta:
            written_by: [flows.fits.screens.fit_confidence]
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: confidence, data_type: double}
          - {name: confidence_low, data_type: double}
          - {name: confidence_high, data_type: double}
