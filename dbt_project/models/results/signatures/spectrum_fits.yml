models:
  - name: spectrum_fits
    description: One row per fitted sample.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: leading_signature, data_type: varchar}
      - {name: leading_share, data_type: double}
      - {name: leading_cause, data_type: varchar}
      - {name: cosine, data_type: double}
      - {name: expected_cosine, data_type: double}
      - {name: fits_poorly, data_type: boolean}
      - {name: artefact_share, data_type: double}
      - {name: is_artefact, data_type: boolean}
