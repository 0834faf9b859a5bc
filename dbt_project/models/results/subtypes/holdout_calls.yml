models:
  - name: holdout_calls
    description: >-
      One row per model, split and test sample. The model `left_out` never saw the sample's
      subtype. `probability` is that of `likeliest`, with or without a call.
    columns:
      - {name: model, data_type: varchar}
      - {name: split, data_type: integer}
      - {name: sample_id, data_type: varchar}
      - {name: subtype, data_type: varchar}
      - {name: predicted, data_type: varchar}
      - {name: likeliest, data_type: varchar}
      - {name: probability, data_type: double}
      - {name: typicality, data_type: double}
      - {name: is_unlike_any, data_type: boolean}
      - {name: is_eligible, data_type: boolean}
      - {name: reason, data_type: varchar}
