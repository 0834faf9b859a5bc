models:
  - name: spectra_dropped
    description: One row per sample of `contexts` that is left out.
    columns:
      - {name: role, data_type: varchar}
      - {name: reason, data_type: varchar}
      - {name: n_rows, data_type: bigint}
      - {name: example, data_type: varchar}
