sources:
  - name: results
    tables:
      - name: skew_t_ratios
        description: One row per gene with a NormLRT.
        config:
          meta:
            written_by: [flows.fits.screens.fit_norm_lrt]
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: norm_lrt, data_type: double}
