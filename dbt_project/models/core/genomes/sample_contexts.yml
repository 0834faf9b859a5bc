models:
  - name: sample_contexts
    description: One row per sample and trinucleotide context. Empty without a `reference`.
    data_tests: [{grain: {arguments: {columns: [sample_id, context]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: context
        data_type: varchar
        description: >
          One of 96 substitutions with their neighbours, such as A[C>T]G, read from the strand
          on which the changed base is C or T.
      - name: mutations
        data_type: bigint
        description: Number of kept single-base substitutions on autosomes.
