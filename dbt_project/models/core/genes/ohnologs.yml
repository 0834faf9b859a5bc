models:
  - name: ohnologs
    description: One row per stringency and gene kept from a whole-genome duplication.
    data_tests: [{grain: {arguments: {columns: [stringency, gene_id]}}}]
    columns:
      - {name: stringency, data_type: varchar, description: The file's name in the manifest.}
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
