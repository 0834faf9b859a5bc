models:
  - name: sources
    description: One row per input file, as the manifest lists it.
    data_tests: [{grain: {arguments: {columns: [role, file_index]}}}]
    columns:
      - {name: role, data_type: varchar, description: '{{ doc("role") }}'}
      - {name: file, data_type: varchar, description: The file's path from the manifest.}
      - {name: sha256, data_type: varchar, description: The SHA-256 checksum of the file.}
      - {name: n_rows, data_type: bigint, description: "Rows read, before any is dropped."}
      - name: file_index
        data_type: integer
        description: "The file's place among the files of its role, counted from 0."
