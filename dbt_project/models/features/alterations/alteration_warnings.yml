models:
  - name: alteration_warnings
    description: One row per warning about the files of alterations.
    columns:
      - {name: role, data_type: varchar}
      - {name: subject, data_type: varchar}
      - {name: warning, data_type: varchar}
