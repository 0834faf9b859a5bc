sources:
  - name: results
    tables:
      - name: own_profiles
        description: One row per gene of the read counts, with its effects along model_axis.
        config:
          meta:
            written_by: [flows.fits.counts.fit_read_counts]
        columns:
          - {name: dataset, data_type: varchar}
          - {name: gene_id, data_type: varchar}
          - {name: profile, data_type: "float[]"}
