models:
  - name: study_subtypes
    description: >-
      One row per subtype in the samples file: its size, and whether it is studied.
    data_tests:
      - grain: {arguments: {columns: [subtype]}}
    columns:
      - name: subtype
        description: '{{ doc("subtype") }}'
      - name: n_samples
        description: Samples with this subtype.
      - name: n_donors
        description: '{{ doc("subtype_donors") }}'
      - name: is_studied
        description: >-
          True if models are trained on it: it is among the manifest's `subtypes`, has enough
          donors, and is not the only such subtype.
      - name: has_advised_donors
        description: True with at least the 50 donors that the publication advises.
