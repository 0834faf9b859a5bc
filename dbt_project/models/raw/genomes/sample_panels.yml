sources:
  - name: raw
    tables:
      - name: sample_panels
        description: One row per sample of a gene panel matrix.
        columns:
          - {name: sample_id, data_type: varchar}
          - {name: panel, data_type: varchar}
