models:
  - name: gene_properties
    description: One row per gene, source and property that has a value.
    data_tests: [{grain: {arguments: {columns: [gene_id, source, property]}}}]
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: source
        data_type: varchar
        description: "A properties file's name without its extension, a network, or `transcripts`."
      - name: property
        data_type: varchar
        description: "The file's header, or the name of a computed feature."
      - name: property_group
        data_type: varchar
        description: The manifest's `group`; `network` for centralities, `general` for transcripts.
      - {name: value, data_type: double, description: The number; NULL for a categorical property.}
      - {name: category, data_type: varchar, description: The level; NULL for a numeric property.}

unit_tests:
  - name: gene_properties_take_in_centralities
    model: gene_properties
    given:
      - {input: ref('matched_properties'), rows: []}
      - {input: ref('property_columns'), rows: []}
      - {input: ref('transcript_features'), rows: []}
      - input: ref('centralities')
        rows:
          - {network: huri, gene_id: "HGNC:1", degree: 2, closeness: 0.5, betweenness: 0}
    expect:
      rows:
        - {source: huri, property: degree, property_group: network, value: 2}
        - {source: huri, property: closeness, property_group: network, value: 0.5}
        - {source: huri, property: betweenness, property_group: network, value: 0}
