models:
  - name: peak_segments
    description: One row per autosomal segment that has enough markers.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: chrom, data_type: varchar}
      - {name: start_pos, data_type: integer}
      - {name: end_pos, data_type: integer}
      - {name: log2_ratio, data_type: double}
