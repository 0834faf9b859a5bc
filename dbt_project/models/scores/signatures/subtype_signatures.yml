models:
  - name: subtype_signatures
    description: One row per subtype and mutational signature that was found in it.
    data_tests: [{grain: {arguments: {columns: [subtype, signature]}}}]
    columns:
      - name: subtype
        data_type: varchar
        description: '{{ doc("cohort") }}'
      - name: signature
        data_type: varchar
        description: The signature's name in the file of signatures.
      - name: cause
        data_type: varchar
        description: The signature's cause. NULL where it is not known.
      - name: is_artefact
        data_type: boolean
        description: The signature is a possible sequencing artefact.
      - name: n_donors
        data_type: bigint
        description: The subtype's donors whose signatures could be fitted.
      - name: n_active
        data_type: bigint
        description: The donors in whom the signature was found.
      - name: active_share
        data_type: double
        description: The share of the fitted donors in whom the signature was found.
      - name: n_certain
        data_type: bigint
        description: >-
          The donors in whom the 95% interval of its share excludes 0. If this is far below
          `n_active`, the tumours have too few mutations to tell which of them have the signature.
      - name: mean_share
        data_type: double
        description: >
          The signature's share of a donor's substitutions, averaged over all fitted donors.

unit_tests:
  - name: a_donor_counts_once_for_a_signature_and_an_unfitted_one_not_at_all
    model: subtype_signatures
    given:
      - input: ref('samples')
        rows:
          - {sample_id: a1, donor_id: a, subtype: CLL}
          - {sample_id: a2, donor_id: a, subtype: CLL}
          - {sample_id: b, donor_id: b, subtype: CLL}
          - {sample_id: unfitted, donor_id: c, subtype: CLL}
          - {sample_id: unlabelled, donor_id: d}
      - input: ref('exposures')
        rows:
          - {sample_id: a1, signature: SBS9, share: 0.25}
          - {sample_id: a2, signature: SBS9, share: 0.75, share_low: 0.5}
          - {sample_id: b, signature: SBS9, share: 0}
          - {sample_id: unlabelled, signature: SBS9, share: 1, share_low: 0}
          - {sample_id: b, signature: SBS4, share: 0}
      - input: ref('signature_causes')
        rows: [{signature: SBS9}, {signature: SBS4}]
    expect:
      rows:
        - {subtype: CLL, signature: SBS9, n_donors: 2, n_active: 1, n_certain: 1, mean_share: 0.25}
        - {subtype: all, signature: SBS9, n_donors: 3, n_active: 2, n_certain: 1, mean_share: 0.5}
