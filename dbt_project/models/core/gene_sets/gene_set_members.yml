models:
  - name: gene_set_members
    description: >-
      One row per gene set and gene in it, from `gene_sets` or else from `genes.pathways`.
    data_tests:
      - grain: {arguments: {columns: [collection, gene_set_id, gene_id]}}
    columns:
      - name: collection
        data_type: varchar
        description: The GMT file, as the manifest names it.
      - name: gene_set_id
        data_type: varchar
        description: The set's accession if the file gives one, else its name.
      - name: gene_set
        data_type: varchar
        description: The set's name.
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
