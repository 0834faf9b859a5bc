models:
  - name: coded_segments
    description: >-
      One row per autosomal segment of a sample whose segments cover the genome.
    columns:
      - {name: sample_index, data_type: integer}
      - {name: start_place, data_type: bigint}
      - {name: end_place, data_type: bigint}
      - {name: log2_ratio, data_type: double}
