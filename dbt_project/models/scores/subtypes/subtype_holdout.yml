models:
  - name: subtype_holdout
    description: >-
      One row per split and test sample: the per-sample model's verdict, after training on that
      split's training side alone.
    data_tests:
      - grain: {arguments: {columns: [split, sample_id]}}
    columns:
      - name: split
        data_type: integer
        description: '{{ doc("split") }}'
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: subtype
        data_type: varchar
        description: The subtype in the samples file.
      - name: predicted
        data_type: varchar
        description: '{{ doc("predicted_subtype") }}'
      - name: probability
        data_type: double
        description: The probability of `likeliest`, whether or not it is assigned.
      - name: is_unlike_any
        data_type: boolean
        description: '{{ doc("is_unlike_any") }}'
      - name: likeliest
        data_type: varchar
        description: '{{ doc("likeliest_subtype") }}'
      - name: reason
        data_type: varchar
        description: '{{ doc("abstention_reason") }}'
