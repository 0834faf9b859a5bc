models:
  - name: indel_shifts
    description: One row per indel of the calls that the reference lets move left.
    columns:
      - {name: chrom, data_type: varchar}
      - {name: position, data_type: integer}
      - {name: ref, data_type: varchar}
      - {name: alt, data_type: varchar}
      - {name: left_position, data_type: integer}
      - {name: left_ref, data_type: varchar}
      - {name: left_alt, data_type: varchar}
