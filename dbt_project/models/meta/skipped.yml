models:
  - name: skipped
    description: One row per step that was not run, and reason.
    columns:
      - {name: step, data_type: varchar, description: "The analysis, or the part of one."}
      - {name: reason, data_type: varchar, description: What was absent or too small.}
