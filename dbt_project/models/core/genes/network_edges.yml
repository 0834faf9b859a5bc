models:
  - name: network_edges
    description: One row per network and unordered pair of different HGNC genes that interact.
    data_tests: [{grain: {arguments: {columns: [network, gene_id_1, gene_id_2]}}}]
    columns:
      - {name: network, data_type: varchar, description: The network's name in the manifest.}
      - {name: network_order, data_type: integer, description: "The network's place in the manifest, counted from 0."}
      - {name: gene_id_1, data_type: varchar, description: The gene whose ID sorts first.}
      - {name: gene_id_2, data_type: varchar, description: The other gene.}
