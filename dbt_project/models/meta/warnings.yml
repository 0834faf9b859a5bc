models:
  - name: warnings
    description: >
      One row per input that was published, but should be looked at: a sample without calls, a
      file that lost most of its calls, or a matrix that was rescaled or whose scale is unknown.
      The summary of a refresh leads with these.
    data_tests: [{grain: {arguments: {columns: [role, subject, warning]}}}]
    columns:
      - {name: role, data_type: varchar, description: '{{ doc("role") }}'}
      - {name: subject, data_type: varchar, description: The sample or file that the warning is about.}
      - {name: warning, data_type: varchar, description: What looks wrong with the sample or file.}
