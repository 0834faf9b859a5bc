models:
  - name: signature_causes
    description: One row per assay and signature.
    columns:
      - {name: assay, data_type: varchar}
      - {name: signature, data_type: varchar}
      - {name: cause, data_type: varchar}
      - {name: is_artefact, data_type: boolean}
