models:
  - name: clinical_warnings
    description: One row per warning about the clinical tables.
    columns:
      - {name: role, data_type: varchar}
      - {name: subject, data_type: varchar}
      - {name: warning, data_type: varchar}
