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
