sources:
  - name: scores
    tables:
      - name: subtype_predictions
        description: >-
          One row per sample and trained subtype: the probability that the tumour is of that
          subtype, from a model that saw no sample of its donor. A sample's probabilities add up to
          1.
        data_tests:
          - grain: {arguments: {columns: [sample_id, subtype]}}
        columns:
          - name: sample_id
            data_type: varchar
            description: '{{ doc("sample_id") }}'
          - name: subtype
            data_type: varchar
            description: A trained subtype.
          - name: probability
            data_type: double
            description: >-
              Calibrated for a tumour drawn like the training cohort, with its mix of subtypes.
          - name: typicality
            data_type: double
            description: '{{ doc("typicality") }}'
          - name: is_unlike_any
            data_type: boolean
            description: '{{ doc("is_unlike_any") }}'
          - name: is_out_of_fold
            data_type: boolean
            description: '{{ doc("is_out_of_fold") }}'

models:
  - name: subtype_calls
    description: >-
      One row per sample: its most probable subtype, from a model that saw no sample of its donor.
    data_tests:
      - grain: {arguments: {columns: [sample_id]}}
    columns:
      - name: sample_id
        description: '{{ doc("sample_id") }}'
      - name: donor_id
        description: The patient.
      - name: given_subtype
        description: The subtype in the samples file; NULL if blank.
      - name: predicted
        description: The most probable subtype.
      - name: probability
        description: Its probability.
      - name: typicality
        description: '{{ doc("typicality") }}'
      - name: is_unlike_any
        description: '{{ doc("is_unlike_any") }}'
      - name: is_out_of_fold
        description: '{{ doc("is_out_of_fold") }}'
      - name: n_mutations
        description: Kept calls of the sample. A call that rests on few deserves little trust.

  - name: subtype_calibration
    description: >-
      One row per tenth of the probability scale that is used: out-of-fold probabilities of studied
      samples against how often they came true.
    data_tests:
      - grain: {arguments: {columns: [bin_start]}}
    columns:
      - name: bin_start
        description: Lower edge of the bin.
      - name: n_predictions
        description: Pairs of sample and subtype in it.
      - name: mean_probability
        description: Their mean probability.
      - name: actual_share
        description: The share of them in which the sample is of that subtype.
