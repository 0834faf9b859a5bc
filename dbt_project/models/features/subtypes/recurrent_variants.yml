models:
  - name: recurrent_variants
    description: One row per variant that several samples carry.
    data_tests:
      - grain: {arguments: {columns: [chrom, position, ref, alt]}}
