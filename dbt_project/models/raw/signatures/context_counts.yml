sources:
  - name: raw
    tables:
      - name: context_counts
        description: One row per sample of a file of `contexts`.
        columns:
          - {name: file, data_type: varchar}
          - {name: sample_label, data_type: varchar}
          - {name: assay, data_type: varchar, description: "The file's option, if it has one."}
          - name: counts
            data_type: bigint[]
            description: Substitutions in the 96 contexts, in alphabetical order.
