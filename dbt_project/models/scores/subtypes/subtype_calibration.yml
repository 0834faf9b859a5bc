models:
  - name: subtype_calibration
    description: >-
      One row per tenth of the probability scale that is used: out-of-fold probabilities of studied
      samples against how often they came true.
    data_tests:
      - grain: {arguments: {columns: [bin_start]}}
    columns:
      - name: bin_start
        data_type: double
        description: Lower edge of the bin.
      - name: n_predictions
        data_type: bigint
        description: Pairs of sample and subtype in it.
      - name: mean_probability
        data_type: double
        description: Their mean probability.
      - name: actual_share
        data_type: double
        description: The share of them in which the sample is of that subtype.
