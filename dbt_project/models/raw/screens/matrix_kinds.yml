sources:
  - name: raw
    tables:
      - name: matrix_kinds
        description: One row per matrix for which the manifest states a `kind`.
        columns:
          - {name: role, data_type: varchar}
          - {name: kind, data_type: varchar}
