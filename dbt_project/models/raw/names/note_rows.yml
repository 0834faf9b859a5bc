sources:
  - name: raw
    tables:
      - name: note_rows
        description: One row per row and column of a file of gene notes.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: gene_label, data_type: varchar}
          - {name: source, data_type: varchar}
          - {name: note, data_type: varchar}
          - {name: place, data_type: integer}
          - {name: cell, data_type: varchar}
