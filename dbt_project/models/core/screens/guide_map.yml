models:
  - name: guide_map
    description: One row per used guide and gene that it targets.
    data_tests: [{grain: {arguments: {columns: [guide, gene_id]}}}]
    columns:
      - {name: guide, data_type: varchar, description: The guide's sequence or name.}
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: n_alignments
        data_type: integer
        description: The guide's alignments as the map states them, else as many as it lists.
      - name: total_alignments
        data_type: integer
        description: The guide's alignments over the whole map; 1 for a guide with one target.
