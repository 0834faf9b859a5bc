sources:
  - name: raw
    tables:
      - name: fusion_rows
        description: One row per fusion of a file. The second gene is NULL if the row names only one.
        columns:
          - {name: file_index, data_type: integer}
          - {name: sample_label, data_type: varchar}
          - {name: label_5p, data_type: varchar}
          - {name: label_3p, data_type: varchar}
