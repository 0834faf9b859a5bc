sources:
  - name: raw
    tables:
      - name: matrix_kinds
        description: One row per matrix for which the manifest states a `kind`.
        config:
          meta:
            written_by: [warehouse.readers.screens.matrices.read]
        columns:
          - {name: role, data_type: varchar}
          - {name: kind, data_type: varchar}
