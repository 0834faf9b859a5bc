sources:
  - name: results
    tables:
      - name: gene_correlates
        description: One row per gene and top correlate.
        config:
          meta:
            written_by: [flows.fits.screens.fit_codependencies]
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: partner_id, data_type: varchar}
          - {name: rank, data_type: integer}
          - {name: n_models, data_type: integer}
          - {name: correlation, data_type: double}
          - {name: p_value, data_type: double}
