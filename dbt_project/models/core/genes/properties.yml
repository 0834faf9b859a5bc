models:
  - name: gene_properties
    description: One row per gene, source and property that has a value.
    data_tests: [{grain: {arguments: {columns: [gene_id, source, property]}}}]
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - name: source
        description: "A properties file's name without its extension, a network, or `transcripts`."
      - {name: property, description: "The file's header, or the name of a computed feature."}
      - name: property_group
        description: The manifest's `group`; `network` for centralities, `general` for transcripts.
      - {name: value, description: The number; NULL for a categorical property.}
      - {name: category, description: The level; NULL for a numeric property.}

  - name: property_columns
    description: One row per column of a properties file that the manifest's options let through.
    data_tests: [{grain: {arguments: {columns: [source, property]}}}]
    columns:
      - name: source
        description: The file's name without its extension, or its path where that name is taken.
      - {name: property, description: The column's header.}
      - {name: property_group, description: The manifest's `group`.}
      - name: kind
        description: "`number`, `category`, or `identifier` for IDs and free text, which are left out."
      - {name: file, description: The file's path from the manifest.}
      - {name: file_index, description: "The entry's place in `properties`, from 0."}
      - {name: position, description: "The column's place among those that the entry takes, from 1."}
