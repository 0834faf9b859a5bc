models:
  - name: sample_features
    description: One row per listed sample and feature of `sample_features` that has a value.
    data_tests: [{grain: {arguments: {columns: [sample_id, feature]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - {name: feature, data_type: varchar, description: The header of the file's column.}
      - {name: value, data_type: double, description: The number in the file.}
