models:
  - name: arm_levels
    description: One row per sample with genome-wide segments and autosomal arm that they cover.
    data_tests: [{grain: {arguments: {columns: [sample_id, arm]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - name: arm
        data_type: varchar
        description: The chromosome and its short (p) or long (q) arm, such as 7p.
      - name: log2_ratio
        data_type: double
        description: The median of the arm's segments, weighted by their length.
      - name: state
        data_type: varchar
        description: >
          `gain` at a log2 ratio of 0.15 or more, `loss` at -0.15 or less, and else `neutral`.
