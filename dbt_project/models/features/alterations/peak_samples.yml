models:
  - name: peak_samples
    description: One row per cohort and donor whose segments are searched for peaks, with one sample.
    columns:
      - {name: subtype, data_type: varchar}
      - {name: sample_id, data_type: varchar}
