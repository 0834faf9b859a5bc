sources:
  - name: raw
    tables:
      - name: property_columns
        description: One row per entry of `properties` and column that its options let through.
        columns:
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: file_stem, data_type: varchar}
          - {name: property_group, data_type: varchar}
          - {name: position, data_type: integer}
          - {name: property, data_type: varchar}
          - {name: kind, data_type: varchar}
