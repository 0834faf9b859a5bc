models:
  - name: coded_events
    description: >-
      One row per sample and gene that is amplified, deleted or fused in it. `event` is the name
      that the model's evidence shows, such as `BRAF fused`.
    columns:
      - {name: sample_index, data_type: integer}
      - {name: event, data_type: varchar}
      - {name: is_fusion, data_type: boolean}
