models:
  - name: chromosome_arms
    description: One row per arm of an autosome, without the short arms of 13, 14, 15, 21 and 22.
    columns:
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - name: arm
        data_type: varchar
        description: The chromosome and its short (p) or long (q) arm, such as 7p.
      - {name: start_pos, data_type: integer, description: '{{ doc("start_pos") }}'}
      - {name: end_pos, data_type: integer, description: '{{ doc("end_pos") }}'}
