models:
  - name: cytobands
    description: One row per cytoband.
    data_tests: [{grain: {arguments: {columns: [chrom, start_pos]}}}]
    columns:
      - {name: chrom, description: '{{ doc("chrom") }}'}
      - {name: start_pos, description: '{{ doc("start_pos") }}'}
      - {name: end_pos, description: '{{ doc("end_pos") }}'}
      - {name: band, description: "The band's name, such as p36.33."}
