sources:
  - name: raw
    tables:
      - name: property_rows
        description: >-
          One row per row of a properties file. The lists follow `property_columns.position`.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: line, data_type: bigint}
          - {name: gene_label, data_type: varchar}
          - {name: numbers, data_type: "double[]"}
          - {name: categories, data_type: "varchar[]"}
