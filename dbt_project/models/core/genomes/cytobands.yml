models:
  - name: cytobands
    description: One row per cytoband.
    data_tests: [{grain: {arguments: {columns: [chrom, start_pos]}}}]
    columns:
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - {name: start_pos, data_type: integer, description: '{{ doc("start_pos") }}'}
      - {name: end_pos, data_type: integer, description: '{{ doc("end_pos") }}'}
      - {name: band, data_type: varchar, description: "The band's name, such as p36.33."}
