models:
  - name: unused_lines
    description: >-
      One row per line that scores.line_controls does not use. It seldom changes, so the slow
      fits that read it are reused when the controls do.
    columns:
      - {name: model_id, data_type: varchar}
