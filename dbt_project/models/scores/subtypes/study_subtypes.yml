models:
  - name: study_subtypes
    description: >-
      One row per subtype in the samples file: its size, and whether it is studied.
    data_tests:
      - grain: {arguments: {columns: [subtype]}}
    columns:
      - name: subtype
        data_type: varchar
        description: '{{ doc("subtype") }}'
      - name: n_samples
        data_type: bigint
        description: Samples with this subtype.
      - name: n_donors
        data_type: bigint
        description: '{{ doc("subtype_donors") }}'
      - name: is_studied
        data_type: boolean
        description: >-
          True if models are trained on it: it is among the manifest's `subtypes`, has enough
          donors, and is not the only such subtype.
      - name: has_advised_donors
        data_type: boolean
        description: True with at least the 50 donors that the publication advises.
