models:
  - name: subtype_predictions
    description: >-
      One row per sample and trained subtype: the probability that the tumour is of that
      subtype, from a model that saw no sample of its donor. A sample's probabilities add up to
      1. A sample without calls, or of another assay, has no rows.
    data_tests:
      - grain: {arguments: {columns: [sample_id, subtype]}}
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: subtype
        data_type: varchar
        description: A trained subtype.
      - name: probability
        data_type: double
        description: >
          The probability that the tumour is of this subtype. It is calibrated for tumours like
          those of the training cohort, so do not trust it where `is_unlike_any` is true.
      - name: typicality
        data_type: double
        description: '{{ doc("typicality") }}'
      - name: is_unlike_any
        data_type: boolean
        description: '{{ doc("is_unlike_any") }}'
      - name: is_out_of_fold
        data_type: boolean
        description: '{{ doc("is_out_of_fold") }}'
