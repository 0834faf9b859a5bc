models:
  - name: subtype_calls
    description: >-
      One row per sample: its predicted subtype or the reason for none, from a model that saw no
      sample of its donor.
    data_tests:
      - grain: {arguments: {columns: [sample_id]}}
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: donor_id
        data_type: varchar
        description: The patient.
      - name: given_subtype
        data_type: varchar
        description: The subtype in the samples file; NULL if blank.
      - name: predicted
        data_type: varchar
        description: '{{ doc("predicted_subtype") }}'
      - name: probability
        data_type: double
        description: The probability of `likeliest`. NULL where it could not be trusted.
      - name: typicality
        data_type: double
        description: '{{ doc("typicality") }}'
      - name: is_unlike_any
        data_type: boolean
        description: '{{ doc("is_unlike_any") }}'
      - name: is_out_of_fold
        data_type: boolean
        description: '{{ doc("is_out_of_fold") }}'
      - name: n_mutations
        data_type: bigint
        description: Kept calls of the sample.
      - name: reason
        data_type: varchar
        description: '{{ doc("abstention_reason") }}'
      - name: likeliest
        data_type: varchar
        description: '{{ doc("likeliest_subtype") }}'
      - name: runner_up
        data_type: varchar
        description: The second most probable subtype. NULL where it could not be trusted.
      - name: runner_up_probability
        data_type: double
        description: The probability of `runner_up`.
      - name: n_calls
        data_type: bigint
        description: The calls used, which are those on autosomes; in a cohort of exomes, in exons.
      - name: evidence
        data_type: varchar
        description: What most favours `likeliest` over `runner_up`, each with its natural log odds.
      - name: model
        data_type: varchar
        description: >-
          The inputs that were used, joined by `+`: any of `calls`, `copy_number`, `fusions`,
          `reference`, `sample_features` and `structural_variants`.
      - name: fold
        data_type: integer
        description: The number of the stored model that never saw the donor; NULL for the final model.
