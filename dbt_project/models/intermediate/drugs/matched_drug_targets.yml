models:
  - name: matched_drug_targets
    description: >-
      One row per tested drug and target that a file lists for it.
