models:
  - name: clinical_warnings
    description: One row per warning about the clinical tables.
    columns:
      - {name: role, data_type: varchar}
      - {name: subject, data_type: varchar}
      - {name: warning, data_type: varchar}

unit_tests:
  - name: merged_donors_whose_outcomes_differ_are_named
    model: clinical_warnings
    given:
      - {input: ref('sample_attributes'), rows: []}
      - {input: ref('donor_outcomes'), rows: []}
      - input: ref('merged_outcomes')
        rows:
          - {donor_id: A, endpoint: OS, is_agreed: false}
          - {donor_id: A, endpoint: PFS, is_agreed: false}
          - {donor_id: C, endpoint: OS, is_agreed: true}
    expect:
      rows: [{subject: A}]
