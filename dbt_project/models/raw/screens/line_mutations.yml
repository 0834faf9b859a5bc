sources:
  - name: raw
    tables:
      - name: line_mutations
        description: >-
          One row per row of a long mutations file.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: line_label, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: id_label, data_type: varchar}
          - {name: consequence, data_type: varchar}
          - {name: protein_change, data_type: varchar}
          - {name: is_hotspot, data_type: boolean}
          - {name: is_cosmic_hotspot, data_type: boolean}
          - {name: is_damaging, data_type: boolean}
          - {name: is_default, data_type: boolean}
