models:
  - name: judged_samples
    description: One row per sample of a count table, with the reason to leave it out.
    data_tests:
      - grain: {arguments: {columns: [file_index, position]}}
    columns:
      - {name: role, data_type: varchar}
      - {name: file, data_type: varchar}
      - {name: file_index, data_type: integer}
      - {name: position, data_type: integer}
      - {name: sample, data_type: varchar}
      - {name: line_label, data_type: varchar}
      - {name: screen, data_type: varchar}
      - {name: days, data_type: double}
      - {name: condition, data_type: varchar}
      - {name: is_control_arm, data_type: boolean}
      - {name: pair, data_type: varchar}
      - {name: reference_positions, data_type: "integer[]"}
      - {name: spare_positions, data_type: "integer[]"}
      - {name: reason, data_type: varchar}

unit_tests:
  - name: a_treated_sample_stays_in_only_as_a_named_arm
    model: judged_samples
    given:
      - input: source('raw', 'count_samples')
        rows:
          - {sample: plain, screen_type: 2DS}
          - {sample: typed, screen_type: 2dd}
          - {sample: flagged, is_treated: true}
          - {sample: arm, screen_type: 2DD, condition: olaparib}
          - {sample: failed, passes_qc: false, condition: olaparib}
          - {sample: reported, screen_id: SC-1}
      - input: ref('excluded_screens')
        rows: [{screen_id: SC-1, reason: screen marked as excluded}]
    expect:
      rows:
        - {sample: plain, reason: null}
        - {sample: typed, reason: drug-treated screen}
        - {sample: flagged, reason: drug-treated screen}
        - {sample: arm, reason: null}
        - {sample: failed, reason: replicate that fails QC}
        - {sample: reported, reason: screen marked as excluded}
