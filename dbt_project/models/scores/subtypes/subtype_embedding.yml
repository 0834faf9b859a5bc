models:
  - name: subtype_embedding
    description: >-
      One row per sector, labelling, unit and point: t-SNE of the first split on the top windows
      of its training side. Each sector, labelling and unit is a map of its own. Training
      shingles cluster even with permuted subtypes; signal shows as test points lying with the
      training points of their subtype.
    data_tests:
      - grain: {arguments: {columns: [sector, is_permuted, unit, point]}}
    columns:
      - name: sector
        data_type: varchar
        description: '{{ doc("study_sector") }}'
      - name: is_permuted
        data_type: boolean
        description: '{{ doc("is_permuted") }}'
      - name: unit
        data_type: varchar
        description: >-
          `shingle` (mean loads of a group) or `sample` (raw loads).
      - name: point
        data_type: integer
        description: Number of the point within its map.
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: The sample; NULL for a shingle.
      - name: subtype
        data_type: varchar
        description: The subtype that models are shown, which is not the true one if permuted.
      - name: is_test
        data_type: boolean
        description: True on the test side, false on the training side.
      - name: x
        data_type: double
        description: First coordinate, in no unit.
      - name: y
        data_type: double
        description: Second coordinate, in no unit.
