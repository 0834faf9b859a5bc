sources:
  - name: raw
    tables:
      - name: clinical_rows
        description: One row per row of a clinical table.
        columns:
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: line, data_type: bigint}
          - {name: sample_label, data_type: varchar, description: NULL in a table of donors.}
          - {name: donor_label, data_type: varchar}
          - {name: age, data_type: double, description: In years.}
