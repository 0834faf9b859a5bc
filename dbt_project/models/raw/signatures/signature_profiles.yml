sources:
  - name: raw
    tables:
      - name: signature_profiles
        description: One row per signature of a file of `signatures`.
        columns:
          - {name: file, data_type: varchar}
          - {name: assay, data_type: varchar}
          - {name: signature, data_type: varchar}
          - {name: is_artefact, data_type: boolean, description: The option `artefacts` names it.}
          - name: profile
            data_type: double[]
            description: Shares of the 96 contexts, in alphabetical order.
