models:
  - name: best_windows_f1
    description: >-
      One row per sector, selection, labelling, split and subtype: shingle F1 of a linear SVM on
      the sector's best windows, chosen on that split's training side alone. It measures signal,
      not accuracy on a patient.
    data_tests:
      - grain: {arguments: {columns: [sector, selection, is_permuted, split, subtype]}}
    columns:
      - name: sector
        data_type: varchar
        description: '{{ doc("study_sector") }}'
      - name: selection
        data_type: varchar
        description: >-
          `exonic_length` (length normalisation: the best windows that cover as many bases as
          the exonic sector) or `top_windows` (the best 50).
      - name: is_permuted
        data_type: boolean
        description: '{{ doc("is_permuted") }}'
      - name: split
        data_type: integer
        description: '{{ doc("split") }}'
      - name: subtype
        data_type: varchar
        description: '{{ doc("subtype") }}'
      - name: f1
        data_type: double
        description: '{{ doc("f1") }}'
      - name: n_donors
        data_type: integer
        description: '{{ doc("subtype_donors") }}'
      - name: n_windows
        data_type: integer
        description: Windows kept.
      - name: n_bases
        data_type: bigint
        description: The sector's bases in the windows that were kept.
