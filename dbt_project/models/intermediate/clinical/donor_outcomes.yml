models:
  - name: donor_outcomes
    description: One row per donor of the sheet and endpoint that a clinical table gives.
    columns:
      - {name: donor_id, data_type: varchar}
      - {name: endpoint, data_type: varchar}
      - {name: months, data_type: double}
      - {name: has_event, data_type: boolean}
      - {name: is_agreed, data_type: boolean, description: No row of the donor goes on past an event.}
      - {name: is_shared, data_type: boolean, description: Its row fits another donor too.}

unit_tests:
  - name: a_patient_has_one_outcome_from_the_latest_follow_up
    model: donor_outcomes
    given:
      - input: ref('listed_samples')
        rows: [{sample_id: a, donor_id: A}, {sample_id: b, donor_id: B}, {sample_id: c, donor_id: C}, {sample_id: d, donor_id: D}]
      - input: ref('clinical_samples')
        format: csv
        rows: |
          file_index,line,sample_id
          0,1,a
          0,2,a
          0,3,b
          0,4,b
          0,5,c
          0,5,d
      - input: source('raw', 'clinical_outcomes')
        format: csv
        rows: |
          file_index,line,endpoint,months,has_event
          0,1,OS,10,false
          0,2,OS,30,true
          0,3,OS,10,true
          0,4,OS,30,false
          0,5,OS,5,true
    expect:
      format: csv
      rows: |
        donor_id,months,has_event,is_agreed,is_shared
        A,30,true,true,false
        B,30,true,false,false
        C,5,true,true,true
