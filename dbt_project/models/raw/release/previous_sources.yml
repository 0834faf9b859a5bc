sources:
  - name: raw
    tables:
      - name: previous_sources
        description: One row per input file of that release.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: sha256, data_type: varchar}
