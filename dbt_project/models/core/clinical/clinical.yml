models:
  - name: clinical
    description: >
      One row per sample and column of the clinical tables that has a value for it. A donor's
      values stand at each of the donor's samples. No model learns from this table.
    data_tests: [{grain: {arguments: {columns: [sample_id, attribute]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - {name: donor_id, data_type: varchar, description: "The sample's donor, as in `samples`."}
      - {name: attribute, data_type: varchar, description: "The column's header, as its file spells it."}
      - {name: value, data_type: varchar, description: The value as text.}
      - name: number
        data_type: double
        description: The value as a number, in a column that is mostly numbers. Otherwise NULL.
