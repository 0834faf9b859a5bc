models:
  - name: subtype_model_f1
    description: >-
      One row per model, split and subtype: held-out F1 on single tumours, for the per-sample model
      and its controls.
    data_tests:
      - grain: {arguments: {columns: [model, split, subtype]}}
    columns:
      - name: model
        data_type: varchar
        description: '{{ doc("tumour_model") }}'
      - name: split
        data_type: integer
        description: '{{ doc("split") }}'
      - name: subtype
        data_type: varchar
        description: '{{ doc("subtype") }}'
      - name: n_samples
        data_type: bigint
        description: Test samples of this subtype.
      - name: n_correct
        data_type: bigint
        description: The subtype's test samples for which it is also the likeliest subtype.
      - name: f1
        data_type: double
        description: '{{ doc("f1") }}'
      - name: n_donors
        data_type: bigint
        description: '{{ doc("subtype_donors") }}'

unit_tests:
  - name: a_subtype_that_is_never_called_has_f1_zero
    model: subtype_model_f1
    given:
      - input: ref('study_subtypes')
        rows: [{subtype: A, n_donors: 12}, {subtype: B, n_donors: 10}]
      - input: ref('holdout_calls')
        rows:
          - {model: full, split: 1, subtype: A, likeliest: A}
          - {model: full, split: 1, subtype: B, likeliest: A}
          - {model: full, split: 1, subtype: B, likeliest: A}
    expect:
      rows: [{subtype: A, f1: 0.5, n_donors: 12}, {subtype: B, f1: 0, n_donors: 10}]
