models:
  - name: property_columns
    description: One row per column of a properties file that the manifest's options let through.
    data_tests: [{grain: {arguments: {columns: [source, property]}}}]
    columns:
      - name: source
        data_type: varchar
        description: The file's name without its extension, or its path where that name is taken.
      - {name: property, data_type: varchar, description: The column's header.}
      - {name: property_group, data_type: varchar, description: The manifest's `group`.}
      - name: kind
        data_type: varchar
        description: "`number`, `category`, or `identifier` for IDs and free text, which are left out."
      - {name: file, data_type: varchar, description: The file's path from the manifest.}
      - name: file_index
        data_type: integer
        description: "The entry's place in `properties`, from 0."
      - name: position
        data_type: integer
        description: "The column's place among those that the entry takes, from 1."

unit_tests:
  - name: property_source_never_takes_the_name_of_a_network
    model: property_columns
    given:
      - input: ref('network_edges')
        rows: [{network: huri}]
      - input: source('raw', 'property_columns')
        rows:
          - {file: huri.csv, file_stem: huri, property: degree}
          - {file: a/scores.csv.gz, file_stem: scores, property: degree}
    expect:
      rows:
        - {source: ./huri.csv}
        - {source: scores}
