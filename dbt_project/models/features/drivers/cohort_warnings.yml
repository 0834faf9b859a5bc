models:
  - name: cohort_warnings
    description: One row per doubt about the cohort's donors or panels, for `meta.warnings`.
    columns:
      - {name: role, data_type: varchar}
      - {name: subject, data_type: varchar}
      - {name: warning, data_type: varchar}
