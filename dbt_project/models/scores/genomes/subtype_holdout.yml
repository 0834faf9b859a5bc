sources:
  - name: results
    tables:
      - name: holdout_calls
        description: One row per model, split and test sample.
        columns:
          - name: model
            data_type: varchar
            description: '{{ doc("tumour_model") }}'
          - name: split
            data_type: integer
            description: '{{ doc("split") }}'
          - name: sample_id
            data_type: varchar
            description: '{{ doc("sample_id") }}'
          - name: subtype
            data_type: varchar
            description: '{{ doc("subtype") }}'
          - name: predicted
            data_type: varchar
            description: The most probable subtype.
          - name: probability
            data_type: double
            description: Its probability.
          - name: is_unlike_any
            data_type: boolean
            description: '{{ doc("is_unlike_any") }}'

models:
  - name: subtype_holdout
    description: >-
      One row per split and test sample: the per-sample model's call, trained on that split's
      training side alone.
    data_tests:
      - grain: {arguments: {columns: [split, sample_id]}}
    columns:
      - name: split
        description: '{{ doc("split") }}'
      - name: sample_id
        description: '{{ doc("sample_id") }}'
      - name: subtype
        description: The subtype in the samples file.
      - name: predicted
        description: The most probable subtype.
      - name: probability
        description: Its probability.
      - name: is_unlike_any
        description: '{{ doc("is_unlike_any") }}'

  - name: subtype_model_f1
    description: >-
      One row per model, split and subtype: held-out F1 on single tumours, for the per-sample model
      and its controls.
    data_tests:
      - grain: {arguments: {columns: [model, split, subtype]}}
    columns:
      - name: model
        description: '{{ doc("tumour_model") }}'
      - name: split
        description: '{{ doc("split") }}'
      - name: subtype
        description: '{{ doc("subtype") }}'
      - name: n_samples
        description: Test samples of this subtype.
      - name: n_correct
        description: Those called as it.
      - name: f1
        description: '{{ doc("f1") }}'
      - name: n_donors
        description: '{{ doc("subtype_donors") }}'

  - name: subtype_model_summary
    description: >-
      One row per model: held-out accuracy on single tumours, for the per-sample model and its
      controls.
    data_tests:
      - grain: {arguments: {columns: [model]}}
    columns:
      - name: model
        description: '{{ doc("tumour_model") }}'
      - name: macro_f1
        description: Mean F1 over subtypes, as the mean over splits.
      - name: macro_f1_sd
        description: Its standard deviation over splits.
      - name: accuracy
        description: The share of test samples called right, as the mean over splits.
      - name: accuracy_sd
        description: Its standard deviation over splits.
      - name: n_splits
        description: Splits.
