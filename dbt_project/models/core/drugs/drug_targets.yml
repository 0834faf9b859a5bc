models:
  - name: drug_targets
    description: >-
      One row per tested drug and gene that the files list as its target.
    data_tests: [{grain: {arguments: {columns: [drug, gene_id]}}}]
    columns:
      - name: drug
        data_type: varchar
        description: >-
          The drug's name, else its ID. Screens of one name are one drug.
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
