models:
  - name: sample_spectra
    description: >
      One row per sample and trinucleotide context, with the counts that signatures are fitted to.
      Empty without `signatures` or `contexts`.
    data_tests: [{grain: {arguments: {columns: [sample_id, context]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: context
        data_type: varchar
        description: One of 96 substitutions with their neighbouring bases, such as A[C>T]G.
      - name: mutations
        data_type: bigint
        description: The number of single-base substitutions.
      - name: source
        data_type: varchar
        description: >
          The role that gave the counts: `contexts`, `sample_features` or `reference`.
