models:
  - name: gene_publications
    description: One row per gene that the publications file names.
    data_tests: [{grain: {arguments: {columns: [gene_id]}}}]
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: publications, description: "Its distinct papers, or the sum of its counts."}
