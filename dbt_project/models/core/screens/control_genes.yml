models:
  - name: control_genes
    description: One row per gene and list of control genes that holds it.
    data_tests: [{grain: {arguments: {columns: [gene_id, control]}}}]
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: control, description: common_essential or nonessential.}
