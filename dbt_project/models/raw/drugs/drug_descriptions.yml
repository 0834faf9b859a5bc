sources:
  - name: raw
    tables:
      - name: drug_descriptions
        description: >-
          One row per drug that a file describes.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: drug_id, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: targets, data_type: varchar}
          - {name: mechanism, data_type: varchar}
