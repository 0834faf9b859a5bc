sources:
  - name: raw
    tables:
      - name: count_samples
        description: >-
          One row per sample of a count table. Only a replicate has a line_label and the positions
          of its references. The spare ones are plasmids, which serve if none of the others is left.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: position, data_type: integer}
          - {name: sample, data_type: varchar}
          - {name: line_label, data_type: varchar}
          - {name: screen, data_type: varchar}
          - {name: screen_id, data_type: varchar}
          - {name: days, data_type: double}
          - {name: condition, data_type: varchar}
          - {name: is_control_arm, data_type: boolean}
          - {name: pair, data_type: varchar}
          - {name: passes_qc, data_type: boolean}
          - {name: is_excluded, data_type: boolean}
          - {name: is_treated, data_type: boolean}
          - {name: screen_type, data_type: varchar}
          - {name: reference_positions, data_type: "integer[]"}
          - {name: spare_positions, data_type: "integer[]"}
