sources:
  - name: raw
    tables:
      - name: matrix_lines
        description: >-
          One row per line, screen or replicate of a matrix; position is its place in the lists.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: lines_in_rows, data_type: boolean}
          - {name: position, data_type: integer}
          - {name: number_in_file, data_type: integer}
          - {name: line_label, data_type: varchar}
