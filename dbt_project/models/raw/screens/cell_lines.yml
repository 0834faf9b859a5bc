sources:
  - name: raw
    tables:
      - name: cell_lines
        description: >-
          One row per line of the models file.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: model_id, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: stripped_name, data_type: varchar}
          - {name: ccle_name, data_type: varchar}
          - {name: sanger_id, data_type: varchar}
          - {name: cosmic_id, data_type: varchar}
          - {name: lineage, data_type: varchar}
          - {name: disease, data_type: varchar}
          - {name: subtype, data_type: varchar}
          - {name: patient_id, data_type: varchar}
          - {name: growth_pattern, data_type: varchar}
