models:
  - name: alteration_samples
    description: One row per file of alterations and tumour that it holds, or that was tested for it.
    columns:
      - {name: role, data_type: varchar}
      - {name: file, data_type: varchar}
      - {name: file_index, data_type: integer}
      - {name: holds, data_type: varchar}
      - name: sample_label
        data_type: varchar
        description: "NULL for a sample that only `tested: all` adds."
      - {name: gene_set, data_type: integer}
      - {name: shown_as, data_type: varchar, description: "Its name, or else its file's path."}
      - {name: sample_id, data_type: varchar}
      - {name: fault, data_type: varchar, description: Why it has no sample.}
      - name: is_selected
        data_type: boolean
        description: The file lists only tumours with an event, and does not say who else was tested.
