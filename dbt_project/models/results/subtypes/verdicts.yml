models:
  - name: verdicts
    description: One row per sample, with its call or the reason for none.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: predicted, data_type: varchar}
      - {name: probability, data_type: double}
      - {name: runner_up, data_type: varchar}
      - {name: runner_up_probability, data_type: double}
      - {name: reason, data_type: varchar}
      - {name: n_calls, data_type: bigint}
      - {name: evidence, data_type: varchar}
      - {name: likeliest, data_type: varchar}
      - {name: typicality, data_type: double}
      - {name: is_unlike_any, data_type: boolean}
      - {name: model, data_type: varchar}
      - {name: fold, data_type: integer}
