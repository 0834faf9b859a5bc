models:
  - name: recurrent_variants
    description: >-
      One row per variant that several samples carry. scores.variant_frequencies adds the others.
    data_tests:
      - grain: {arguments: {columns: [chrom, position, ref, alt]}}
    columns:
      - {name: chrom, data_type: varchar, description: As in scores.variant_frequencies.}
      - {name: position, data_type: integer, description: As in scores.variant_frequencies.}
      - {name: ref, data_type: varchar, description: As in scores.variant_frequencies.}
      - {name: alt, data_type: varchar, description: As in scores.variant_frequencies.}
      - {name: sector, data_type: varchar, description: As in scores.variant_frequencies.}
      - {name: n_samples, data_type: integer, description: As in scores.variant_frequencies.}
      - {name: n_donors, data_type: integer, description: As in scores.variant_frequencies.}
