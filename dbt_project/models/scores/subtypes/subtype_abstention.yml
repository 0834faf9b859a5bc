models:
  - name: subtype_abstention
    description: >-
      One row per setting and threshold: how many held-out tumours would be assigned a subtype,
      how many of those rightly, and how many tumours of an untrained subtype would be.
    data_tests:
      - grain: {arguments: {columns: [varied, threshold]}}
    columns:
      - name: varied
        data_type: varchar
        description: >
          The setting that is varied, `min_probability` or `unlike_any_rate`. The other one keeps
          the release's value.
      - name: threshold
        data_type: double
        description: The value of the setting that is varied.
      - name: is_chosen
        data_type: boolean
        description: True for the release's own value.
      - name: share_called
        data_type: double
        description: The share of the test sides' tumours that are assigned a subtype.
      - name: accuracy
        data_type: double
        description: The share of the assigned subtypes that are right.
      - name: untrained_share_called
        data_type: double
        description: >-
          The share of tumours that are assigned a subtype, always a wrong one, by a model trained
          without their own. NULL with only two subtypes.

unit_tests:
  - name: each_threshold_withholds_its_own_calls
    model: subtype_abstention
    given:
      - input: source('settings', 'abstention')
        rows: [{min_probability: 0.5, unlike_any_rate: 0.05}]
      - input: ref('holdout_calls')
        format: csv
        rows: |
          model,subtype,likeliest,probability,typicality,is_eligible
          full,A,A,1.0,0.9,true
          full,A,B,0.55,0.9,true
          full,B,B,1.0,0.03,true
          full,B,A,1.0,0.9,false
          left_out,A,B,1.0,0.12,true
    expect:
      format: sql
      rows: |
        select
            'min_probability' as varied, threshold::double as threshold,
            threshold = 0.5 as is_chosen, if(threshold < 0.55, 0.5, 0.25)::double as share_called,
            if(threshold < 0.55, 0.5, 1)::double as accuracy, 1::double as untrained_share_called
        from unnest([0, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99]) as grid (threshold)
        union all
        select
            'unlike_any_rate', threshold, threshold = 0.05, if(threshold < 0.03, 0.75, 0.5),
            if(threshold < 0.03, 2 / 3, 0.5), (threshold < 0.12)::integer
        from unnest([0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4]) as grid (threshold)
