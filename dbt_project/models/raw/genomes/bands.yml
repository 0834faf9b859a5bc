sources:
  - name: raw
    tables:
      - name: bands
        description: One row per cytoband (0-based, half-open).
        columns:
          - {name: chrom, data_type: varchar}
          - {name: start_pos, data_type: integer}
          - {name: end_pos, data_type: integer}
          - {name: band, data_type: varchar}
