sources:
  - name: raw
    tables:
      - name: count_samples
        description: >-
          One row per sample of a count table. Only a replicate that is used has a line_label, and
          the positions of its references.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: position, data_type: integer}
          - {name: sample, data_type: varchar}
          - {name: line_label, data_type: varchar}
          - {name: screen, data_type: varchar}
          - {name: days, data_type: double}
          - {name: reference_positions, data_type: "integer[]"}
