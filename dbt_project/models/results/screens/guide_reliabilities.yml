sources:
  - name: results
    tables:
      - name: guide_reliabilities
        description: One row per gene with two measured guides.
        config:
          meta:
            written_by: [flows.fits.screens_consistency.fit_consistency]
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: guide_reliability, data_type: double}
          - {name: guide_reliability_se, data_type: double}
