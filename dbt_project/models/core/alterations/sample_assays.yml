models:
  - name: sample_assays
    description: One row per sample, with the kinds of data that it has beside mutations.
    data_tests: [{grain: {arguments: {columns: [sample_id]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: has_segments
        data_type: boolean
        description: Whether the sample's copy-number segments cover at least half of the autosomes.
      - name: has_gene_calls
        data_type: boolean
        description: Whether the sample is in a table of discrete copy-number levels.
      - name: has_structural_variants
        data_type: boolean
        description: Whether the sample was tested for structural variants, even if none was found.
      - name: fusion_testing
        data_type: varchar
        description: >
          `tested` if the lack of a fusion is a negative result. If a cohort's table does not say
          who was tested, the samples in it are `positives only` and the others `unknown`. Otherwise
          `none`.
      - name: ploidy
        data_type: double
        description: The median number of copies over the autosomes. NULL if the file held ratios.
      - name: altered_genome_share
        data_type: double
        description: >
          The share of the sample's autosomal bases with a log2 ratio at least 0.15 from 0. NULL
          without genome-wide segments.
