models:
  - name: matched_segments
    description: One row per segment of a listed sample, less the bases that an earlier segment holds.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: file, data_type: varchar}
      - {name: chrom, data_type: varchar}
      - {name: start_pos, data_type: integer}
      - {name: end_pos, data_type: integer}
      - {name: n_markers, data_type: bigint}
      - {name: value, data_type: double}
      - {name: scale, data_type: varchar}
      - {name: n_overlapped, data_type: integer, description: Bases for which the file has two segments.}
