models:
  - name: segment_faults
    description: One row per file of segments that cannot be used, with the reason.
    columns:
      - {name: file, data_type: varchar}
      - {name: problem, data_type: varchar}
