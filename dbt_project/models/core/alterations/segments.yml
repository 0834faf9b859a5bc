models:
  - name: segments
    description: One row per sample and segment of copy number. A sample's segments do not overlap.
    data_tests: [{grain: {arguments: {columns: [sample_id, chrom, start_pos]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - {name: start_pos, data_type: integer, description: '{{ doc("start_pos") }}'}
      - {name: end_pos, data_type: integer, description: '{{ doc("end_pos") }}'}
      - name: n_markers
        data_type: bigint
        description: The number of probes or bins behind the segment, if the file gives it.
      - name: log2_ratio
        data_type: double
        description: >
          log2 of the segment's level over the sample's median autosomal level, and at least -5.
          Normal cells pull it towards 0, unless the file held absolute copies.
      - name: copies
        data_type: double
        description: The absolute number of copies. NULL if the file held ratios.
