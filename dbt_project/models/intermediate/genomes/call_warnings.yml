models:
  - name: call_warnings
    description: One row per sample without calls, and per mutations file that lost most of its own.
    columns:
      - {name: role, data_type: varchar}
      - {name: subject, data_type: varchar}
      - {name: warning, data_type: varchar}
