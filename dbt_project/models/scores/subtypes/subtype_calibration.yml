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
        description: The pairs of a sample and a subtype whose probability lies in the bin.
      - name: mean_probability
        data_type: double
        description: The mean probability of the bin's pairs.
      - name: actual_share
        data_type: double
        description: The share of the bin's pairs in which the sample is of that subtype.
