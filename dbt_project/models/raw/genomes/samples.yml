sources:
  - name: raw
    tables:
      - name: samples
        description: One row per sample of the sample sheet.
        columns:
          - {name: sample_id, data_type: varchar}
          - {name: donor_id, data_type: varchar}
          - {name: subtype, data_type: varchar}
          - {name: batch, data_type: varchar}
          - {name: panel, data_type: varchar}
