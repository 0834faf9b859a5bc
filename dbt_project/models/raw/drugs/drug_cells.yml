sources:
  - name: raw
    tables:
      - name: drug_cells
        description: >-
          One row per measured cell of a file's grid.
        columns:
          - {name: file_index, data_type: integer}
          - {name: row_place, data_type: integer}
          - {name: column_place, data_type: integer}
          - {name: value, data_type: float}
