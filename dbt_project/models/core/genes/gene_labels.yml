models:
  - name: gene_labels
    description: One row per label set and known cancer gene in it.
    data_tests: [{grain: {arguments: {columns: [label_set, gene_id]}}}]
    columns:
      - {name: label_set, data_type: varchar, description: "`labels` or `later_labels`."}
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - {name: tier, data_type: integer, description: The census tier; NULL if the file has none.}
      - name: is_oncogene
        data_type: boolean
        description: >
          Whether the file lists the gene as an oncogene. Where its cohorts differ, at least as many
          must say oncogene as tumour suppressor. NULL if the file has no roles.
      - name: is_tumour_suppressor
        data_type: boolean
        description: >
          Whether the file lists the gene as a tumour suppressor. Where its cohorts differ, at least
          as many must say tumour suppressor as oncogene. NULL if the file has no roles.
