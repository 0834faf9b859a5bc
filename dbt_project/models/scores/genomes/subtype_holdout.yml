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
        description: '{{ doc("predicted_subtype") }}'
      - name: probability
        description: Of `likeliest`, with or without a call.
      - name: is_unlike_any
        description: '{{ doc("is_unlike_any") }}'
      - name: likeliest
        description: '{{ doc("likeliest_subtype") }}'
      - name: reason
        description: '{{ doc("abstention_reason") }}'
