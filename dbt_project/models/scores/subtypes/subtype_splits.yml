models:
  - name: subtype_splits
    description: >-
      One row per labelling, split and studied sample: the side that it falls on. All samples of
      a donor fall on one side.
    data_tests:
      - grain: {arguments: {columns: [is_permuted, split, sample_id]}}
    columns:
      - name: is_permuted
        data_type: boolean
        description: '{{ doc("is_permuted") }}'
      - name: split
        data_type: integer
        description: '{{ doc("split") }}'
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: subtype
        data_type: varchar
        description: The subtype that models are shown, which is not the true one if permuted.
      - name: is_test
        data_type: boolean
        description: True on the test side, false on the training side.
