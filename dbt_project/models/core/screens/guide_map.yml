models:
  - name: guide_map
    description: One row per used guide and gene that it targets.
    data_tests: [{grain: {arguments: {columns: [guide, gene_id]}}}]
    columns:
      - {name: guide, description: The guide's sequence or name.}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - name: n_alignments
        description: The guide's alignments as the map states them, else as many as it lists.
      - name: total_alignments
        description: The guide's alignments over the whole map; 1 for a guide with one target.
