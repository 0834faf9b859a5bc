models:
  - name: gene_terms
    description: One row per gene and Gene Ontology term that the BioMart export gives it.
    data_tests: [{grain: {arguments: {columns: [gene_id, term]}}}]
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: term, description: "The accession, such as `GO:0003723`."}
