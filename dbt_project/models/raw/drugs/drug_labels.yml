sources:
  - name: raw
    tables:
      - name: drug_labels
        description: >-
          One row per row or column of a file's grid and way of labelling it. A long table has its
          drugs in rows.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: side, data_type: varchar}
          - {name: position, data_type: integer}
          - {name: preference, data_type: integer}
          - {name: label, data_type: varchar}
          - {name: name, data_type: varchar}
