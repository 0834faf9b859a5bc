models:
  - name: ohnolog_pairs
    description: One row per stringency and unordered pair of ohnologs. A plain list gives none.
    data_tests: [{grain: {arguments: {columns: [stringency, gene_id_1, gene_id_2]}}}]
    columns:
      - {name: stringency, data_type: varchar, description: The file's name in the manifest.}
      - {name: gene_id_1, data_type: varchar, description: The gene whose ID sorts first.}
      - {name: gene_id_2, data_type: varchar, description: The other gene.}
