models:
  - name: gene_terms
    description: One row per gene and Gene Ontology term that the BioMart export gives it.
    data_tests: [{grain: {arguments: {columns: [gene_id, term]}}}]
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - {name: term, data_type: varchar, description: "The accession, such as `GO:0003723`."}
