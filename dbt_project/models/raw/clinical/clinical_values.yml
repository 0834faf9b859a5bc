sources:
  - name: raw
    tables:
      - name: clinical_values
        description: One row per filled cell of a clinical table.
        columns:
          - {name: file_index, data_type: integer}
          - {name: line, data_type: bigint}
          - {name: attribute, data_type: varchar, description: The column's header.}
          - {name: value, data_type: varchar}
          - {name: number, data_type: double}
