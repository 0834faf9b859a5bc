sources:
  - name: raw
    tables:
      - name: regulatory_features
        description: One row per regulatory feature (0-based, half-open).
        columns:
          - {name: chrom, data_type: varchar}
          - {name: start_pos, data_type: integer}
          - {name: end_pos, data_type: integer}
