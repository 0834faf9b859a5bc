models:
  - name: gene_pathways
    description: One row per pathway and gene in it.
    data_tests: [{grain: {arguments: {columns: [pathway_id, gene_id]}}}]
    columns:
      - name: pathway_id
        data_type: varchar
        description: "The accession if the file gives one, else the name."
      - {name: pathway, data_type: varchar, description: The pathway's name.}
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
