models:
  - name: library_contrasts
    description: One row per line, arm, day and library of the read counts.
    columns:
      - {name: model_id, data_type: varchar}
      - {name: condition, data_type: varchar}
      - {name: control, data_type: varchar}
      - {name: days, data_type: double}
      - {name: n_replicates, data_type: integer}
      - {name: n_control_replicates, data_type: integer}
      - {name: n_pairs, data_type: integer}
      - {name: relative_growth, data_type: double}
      - {name: replicate_agreement, data_type: double}
