sources:
  - name: raw
    tables:
      - name: drug_files
        description: >-
          One row per file of drug responses. `measure` is the header of a long table's values, and
          `sensitive` is the manifest's option.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: is_long, data_type: boolean}
          - {name: measure, data_type: varchar}
          - {name: sensitive, data_type: varchar}
