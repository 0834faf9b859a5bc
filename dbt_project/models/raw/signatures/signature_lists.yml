sources:
  - name: raw
    tables:
      - name: signature_lists
        description: One row per subtype and signature that the option `by_subtype` allows it.
        columns:
          - {name: subtype, data_type: varchar}
          - {name: signature, data_type: varchar}
