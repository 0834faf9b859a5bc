models:
  - name: drug_assays
    description: >-
      One row per assay, which is one drug in one screen at one dose. Assays that share a name, in
      any case, are one drug.
