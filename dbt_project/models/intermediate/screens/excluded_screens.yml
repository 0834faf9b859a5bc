models:
  - name: excluded_screens
    description: >-
      One row per screen that the replicate map or the QC report marks as excluded or drug-treated.
    columns:
      - {name: screen_id, data_type: varchar}
      - {name: reason, data_type: varchar}
