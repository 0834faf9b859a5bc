models:
  - name: count_warnings
    description: One row per replicate or screen of the read counts that failed or may be swapped.
    columns:
      - {name: role, data_type: varchar}
      - {name: subject, data_type: varchar}
      - {name: warning, data_type: varchar}
