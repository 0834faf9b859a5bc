models:
  - name: exposures
    description: One row per fitted sample and signature.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: signature, data_type: varchar}
      - {name: n_mutations, data_type: double}
      - {name: share, data_type: double}
      - {name: share_low, data_type: double}
      - {name: share_high, data_type: double}
      - {name: probability, data_type: double}
      - {name: pooled_share, data_type: double}
