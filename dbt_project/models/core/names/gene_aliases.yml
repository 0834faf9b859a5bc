models:
  - name: gene_aliases
    description: >
      One row per HGNC gene and name or ID by which it goes. One name may stand for several genes.
      The gene with the lowest `trust` is then taken, and in a tie none is.
    data_tests: [{grain: {arguments: {columns: [alias, gene_id]}}}]
    columns:
      - {name: alias, data_type: varchar, description: "The name or ID, as HGNC spells it."}
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: kind
        data_type: varchar
        description: "`hgnc_id`, `entrez_id`, `ensembl_id`, `symbol`, `previous_symbol` or `alias`."
      - name: trust
        data_type: integer
        description: 1 for an ID, 2 the approved symbol, 3 a previous symbol, 4 an alias.
