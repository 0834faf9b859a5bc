models:
  - name: control_genes
    description: One row per gene and list of control genes that holds it.
    data_tests: [{grain: {arguments: {columns: [gene_id, control]}}}]
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - {name: control, data_type: varchar, description: common_essential or nonessential.}
