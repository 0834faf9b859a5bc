models:
  - name: merged_outcomes
    description: One row per donor of `core.samples` and endpoint that a clinical table gives.
    columns:
      - {name: donor_id, data_type: varchar}
      - {name: endpoint, data_type: varchar}
      - {name: months, data_type: double}
      - {name: has_event, data_type: boolean}
      - {name: is_agreed, data_type: boolean, description: The sheet's donors who were merged into it have one outcome.}

unit_tests:
  - name: merged_donors_keep_only_the_outcomes_that_they_share
    model: merged_outcomes
    given:
      - input: ref('samples')
        rows: [{listed_donor_id: A, donor_id: A}, {listed_donor_id: B, donor_id: A}]
      - input: ref('donor_outcomes')
        format: csv
        rows: |
          donor_id,endpoint,months,has_event,is_agreed
          A,OS,10,true,true
          B,OS,10,true,true
          A,PFS,10,true,true
          B,PFS,4,true,true
          A,DSS,10,true,true
          B,DSS,10,false,true
    expect:
      format: csv
      rows: |
        donor_id,endpoint,is_agreed
        A,OS,true
        A,PFS,false
        A,DSS,false
