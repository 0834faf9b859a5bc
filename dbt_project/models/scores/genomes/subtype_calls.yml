models:
  - name: subtype_calls
    description: >-
      One row per sample: its subtype or the reason for no call, from a model that saw no sample of
      its donor.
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
        description: '{{ doc("predicted_subtype") }}'
      - name: probability
        description: Of `likeliest`. NULL unless the tumour is called or only ambiguous.
      - name: typicality
        description: '{{ doc("typicality") }}'
      - name: is_unlike_any
        description: '{{ doc("is_unlike_any") }}'
      - name: is_out_of_fold
        description: '{{ doc("is_out_of_fold") }}'
      - name: n_mutations
        description: Kept calls of the sample.
      - name: reason
        description: '{{ doc("abstention_reason") }}'
      - name: likeliest
        description: '{{ doc("likeliest_subtype") }}'
      - name: runner_up
        description: The second most probable subtype. NULL where `probability` is.
      - name: runner_up_probability
        description: Its probability.
      - name: n_calls
        description: The calls used, which are those on autosomes; in a cohort of exomes, in exons.
      - name: evidence
        description: What most favours `likeliest` over `runner_up`, each with its natural log odds.
      - name: model
        description: The inputs used. `calls`, with `+reference` and `+sample_features` where it has them.
      - name: fold
        description: The number of the stored model that never saw the donor; NULL for the final model.
