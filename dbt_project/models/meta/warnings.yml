models:
  - name: warnings
    description: >
      One row per input that was published, but should be looked at: a sample without calls, a
      file that lost most of its calls, or a matrix that was rescaled or whose scale is unknown.
      The summary of a refresh leads with these.
    data_tests: [{grain: {arguments: {columns: [role, subject, warning]}}}]
    columns:
      - {name: role, description: '{{ doc("role") }}'}
      - {name: subject, description: The sample or file.}
      - {name: warning, description: What is the matter with it.}
