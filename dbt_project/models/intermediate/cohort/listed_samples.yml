models:
  - name: listed_samples
    description: One row per sample of the sheet or, without a sheet, per tumour of the files of calls.
    columns:
      - {name: sample_id, data_type: varchar, description: '{{ doc("sample_id") }}'}
      - {name: donor_id, data_type: varchar, description: "The sheet's donor, if it gives one."}
      - {name: subtype, data_type: varchar, description: '{{ doc("subtype") }}'}
      - {name: batch, data_type: varchar, description: "The sheet's batch, if it gives one."}
      - name: panel
        data_type: varchar
        description: The assay that the panel matrix names, or else the one that the sheet names.
