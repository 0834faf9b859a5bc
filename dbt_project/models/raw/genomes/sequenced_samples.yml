sources:
  - name: raw
    tables:
      - name: sequenced_samples
        description: One row per sample of the case list of sequenced samples.
        columns:
          - {name: sample_id, data_type: varchar}
