sources:
  - name: raw
    tables:
      - name: sample_feature_values
        description: One row per cell of the sample features.
        columns:
          - {name: sample_id, data_type: varchar}
          - {name: feature, data_type: varchar}
          - {name: value, data_type: double}
