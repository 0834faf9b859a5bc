models:
  - name: gene_publications
    description: One row per gene that the publications file names.
    data_tests: [{grain: {arguments: {columns: [gene_id]}}}]
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: publications
        data_type: bigint
        description: >
          The number of distinct papers on the gene, or the sum of the file's counts for it.
