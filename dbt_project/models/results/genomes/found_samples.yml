models:
  - name: found_samples
    description: One row per tumour of the files of calls, if the manifest has no sample sheet.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: donor_id, data_type: varchar}
      - {name: subtype, data_type: varchar}
