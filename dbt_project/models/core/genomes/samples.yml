models:
  - name: samples
    description: One row per tumour sample of the sample sheet.
    data_tests: [{grain: {arguments: {columns: [sample_id]}}}]
    columns:
      - {name: sample_id, data_type: varchar, description: '{{ doc("sample_id") }}'}
      - name: donor_id
        data_type: varchar
        description: The sample's donor. The sample itself where none is given.
      - name: subtype
        data_type: varchar
        description: The subtype that the sheet gives. NULL where it is blank.
      - name: is_modelled
        data_type: boolean
        description: The sample has a subtype, and the manifest's `subtypes`, if given, lists it.
      - name: n_mutations
        data_type: bigint
        description: Number of kept calls on all chromosomes.

unit_tests:
  - name: only_the_chosen_subtypes_are_modelled
    model: samples
    given:
      - input: source('settings', 'subtypes')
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
