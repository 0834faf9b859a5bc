sources:
  - name: meta
    tables:
      - name: release
        description: One row per database, naming the release that it holds.
        columns:
          - {name: release_id, data_type: varchar, description: '{{ doc("release_id") }}'}
          - {name: name, data_type: varchar, description: The manifest's name.}
          - {name: built_at, data_type: timestamp, description: "When the refresh began, in UTC."}
          - {name: version, data_type: varchar, description: The version of oncomart that built it.}
          - {name: format_version, data_type: integer, description: The version of the stored layout.}
          - {name: is_simulated, data_type: boolean, description: Whether the inputs are simulated.}
          - {name: settings, data_type: varchar, description: "Every setting in force, as JSON."}
      - name: sources
        description: One row per input file, as the manifest lists it.
        data_tests: [{grain: {arguments: {columns: [role, file_index]}}}]
        columns:
          - {name: role, data_type: varchar, description: '{{ doc("role") }}'}
          - {name: file, data_type: varchar, description: The file's path from the manifest.}
          - {name: sha256, data_type: varchar, description: The checksum of its bytes.}
          - {name: n_rows, data_type: bigint, description: "Rows read, before any is dropped."}
          - {name: file_index, data_type: integer, description: "Its place in the role, from 0."}
      - name: skipped
        description: One row per step that was not run, and reason.
        columns:
          - {name: step, data_type: varchar, description: "The analysis, or the part of one."}
          - {name: reason, data_type: varchar, description: What was absent or too small.}
      - name: steps
        description: One row per step of the refresh, run or reused.
        columns:
          - {name: step, data_type: varchar, description: "What was done, such as `build core.genes`."}
          - {name: seconds, data_type: double, description: Wall time in this refresh.}
          - {name: is_reused, data_type: boolean, description: Whether an earlier result was reused.}
          - {name: cpu_seconds, data_type: double, description: CPU time of the refresh process.}
          - name: peak_memory_mb
            data_type: double
            description: The most memory that the refresh and its child processes held meanwhile.
          - {name: position, data_type: integer, description: "The order of the steps, from 0."}
  - name: raw
    tables:
      - name: reader_dropped
        description: One row per role and reason for which a reader left rows out.
        columns:
          - {name: role, data_type: varchar}
          - {name: reason, data_type: varchar}
          - {name: n_rows, data_type: bigint}
          - {name: example, data_type: varchar}

models:
  - name: dropped
    description: One row per role and reason for which input rows are in no table.
    data_tests: [{grain: {arguments: {columns: [role, reason]}}}]
    columns:
      - {name: role, description: '{{ doc("role") }}'}
      - {name: reason, description: Why the rows were left out.}
      - {name: n_rows, description: How many were left out.}
      - {name: example, description: One of them.}
