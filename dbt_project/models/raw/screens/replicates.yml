sources:
  - name: raw
    tables:
      - name: replicates
        description: >-
          One row per replicate of the replicate or sequence map.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: replicate_id, data_type: varchar}
          - {name: line_label, data_type: varchar}
          - {name: screen_id, data_type: varchar}
          - {name: library, data_type: varchar}
          - {name: passes_qc, data_type: boolean}
          - {name: is_excluded, data_type: boolean}
          - {name: is_treated, data_type: boolean}
          - {name: screen_type, data_type: varchar}
