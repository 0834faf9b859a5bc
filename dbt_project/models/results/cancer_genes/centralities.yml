models:
  - name: centralities
    description: One row per network and gene that has an edge in it.
    columns:
      - {name: network, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: degree, data_type: double}
      - {name: closeness, data_type: double}
      - {name: betweenness, data_type: double}
