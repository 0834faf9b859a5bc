models:
  - name: call_samples
    description: One row per tumour of a mutations file, with its sample of the sheet, if any.
    columns:
      - {name: file, data_type: varchar}
      - {name: file_index, data_type: integer}
      - {name: sample_label, data_type: varchar}
      - {name: shown_as, data_type: varchar}
      - {name: sample_id, data_type: varchar}
