models:
  - name: judged_spectra
    description: One row per sample, with any reason not to fit its signatures.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: subtype, data_type: varchar}
      - {name: n_substitutions, data_type: bigint}
      - {name: reason, data_type: varchar}
