models:
  - name: samples
    description: One row per tumour sample of the sample sheet.
    data_tests: [{grain: {arguments: {columns: [sample_id]}}}]
    columns:
      - {name: sample_id, description: '{{ doc("sample_id") }}'}
      - {name: donor_id, description: The sample's donor. The sample itself where none is given.}
      - {name: subtype, description: The subtype that the sheet gives. NULL where it is blank.}
      - name: is_modelled
        description: The sample has a subtype, and the manifest's `subtypes`, if given, lists it.
      - {name: n_mutations, description: Number of kept calls on all chromosomes.}

  - name: sample_features
    description: One row per listed sample and feature of `sample_features` that has a value.
    data_tests: [{grain: {arguments: {columns: [sample_id, feature]}}}]
    columns:
      - {name: sample_id, description: '{{ doc("sample_id") }}'}
      - {name: feature, description: The header of the file's column.}
      - {name: value, description: The number in the file.}

  - name: sample_contexts
    description: One row per sample and trinucleotide context. Empty without a `reference`.
    data_tests: [{grain: {arguments: {columns: [sample_id, context]}}}]
    columns:
      - {name: sample_id, description: '{{ doc("sample_id") }}'}
      - name: context
        description: >
          One of 96 substitutions with their neighbours, such as A[C>T]G, read from the strand
          on which the changed base is C or T.
      - {name: mutations, description: Number of kept single-base substitutions on autosomes.}

unit_tests:
  - name: only_the_chosen_subtypes_are_modelled
    model: samples
    given:
      - input: source('raw', 'genomes_sample_settings')
        format: sql
        rows: select ['CLL'] as subtypes
      - input: source('raw', 'samples')
        rows:
          - {sample_id: a, donor_id: d, subtype: CLL}
          - {sample_id: b, subtype: AML}
          - {sample_id: c}
      - input: ref('mutations')
        rows: [{sample_id: a}, {sample_id: a}, {sample_id: c}]
    expect:
      rows:
        - {sample_id: a, donor_id: d, is_modelled: true, n_mutations: 2}
        - {sample_id: b, donor_id: b, is_modelled: false, n_mutations: 0}
        - {sample_id: c, donor_id: c, is_modelled: false, n_mutations: 1}
