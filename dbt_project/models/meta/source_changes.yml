models:
  - name: source_changes
    description: One row per input file that differs from the release that this one replaced.
    data_tests: [{grain: {arguments: {columns: [role, file]}}}]
    columns:
      - {name: role, data_type: varchar, description: '{{ doc("role") }}'}
      - {name: file, data_type: varchar, description: The file's path from the manifest.}
      - {name: change, data_type: varchar, description: "`added`, `removed` or `changed`."}
      - {name: previous_file, data_type: varchar, description: Its path in the earlier release.}

unit_tests:
  - name: sources_are_compared_by_content
    model: source_changes
    given:
      - input: source('raw', 'previous_release')
        rows: [{release_id: a}]
      - input: source('raw', 'previous_sources')
        rows:
          - {role: moved, file: old/a, sha256: a}
          - {role: swapped, file: b2020, sha256: b}
          - {role: many, file: c, sha256: c}
          - {role: many, file: d, sha256: d}
      - input: ref('sources')
        rows:
          - {role: moved, file: new/a, sha256: a}
          - {role: swapped, file: b2023, sha256: x}
          - {role: many, file: c, sha256: y}
          - {role: many, file: e, sha256: e}
    expect:
      rows:
        - {role: swapped, file: b2023, change: changed, previous_file: b2020}
        - {role: many, file: c, change: changed, previous_file: c}
        - {role: many, file: d, change: removed, previous_file: d}
        - {role: many, file: e, change: added, previous_file: null}
