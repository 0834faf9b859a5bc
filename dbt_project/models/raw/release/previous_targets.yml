sources:
  - name: raw
    tables:
      - name: previous_targets
        description: One row per gene of that release's scores.targets.
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: dependency_class, data_type: varchar}
          - {name: needs_caution, data_type: boolean}
          - {name: is_cancer_candidate, data_type: boolean}
