sources:
  - name: raw
    tables:
      - name: flow_warnings
        description: One row per warning of a reader, a fit or a user's own test.
        columns:
          - {name: role, data_type: varchar}
          - {name: subject, data_type: varchar}
          - {name: warning, data_type: varchar}
