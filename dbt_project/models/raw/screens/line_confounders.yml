sources:
  - name: raw
    tables:
      - name: line_confounders
        description: >-
          One row per line of the confounders file and confounder: a number or a category.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: line, data_type: bigint}
          - {name: line_label, data_type: varchar}
          - {name: screen_id, data_type: varchar}
          - {name: library, data_type: varchar}
          - {name: passes_qc, data_type: boolean}
          - {name: can_include, data_type: boolean}
          - {name: screen_type, data_type: varchar}
          - {name: confounder, data_type: varchar}
          - {name: number, data_type: double}
          - {name: category, data_type: varchar}
