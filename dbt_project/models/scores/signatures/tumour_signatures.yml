models:
  - name: tumour_signatures
    description: >
      One row per tumour sample, with its leading mutational signature and how well the signatures
      fit.
    data_tests: [{grain: {arguments: {columns: [sample_id]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: subtype
        data_type: varchar
        description: The tumour's subtype in the sample sheet.
      - name: n_substitutions
        data_type: bigint
        description: >
          The number of substitutions in its 96 contexts. NULL if they were not counted.
      - name: leading_signature
        data_type: varchar
        description: The signature that made most of its substitutions.
      - name: leading_share
        data_type: double
        description: The share of the tumour's substitutions that the leading signature made.
      - name: leading_cause
        data_type: varchar
        description: The leading signature's cause, where it is known.
      - name: cosine
        data_type: double
        description: >
          The cosine similarity between the tumour's counts and the fitted ones. A perfect fit has
          1.
      - name: expected_cosine
        data_type: double
        description: >
          The cosine that the right signatures would reach with so few substitutions.
      - name: fits_poorly
        data_type: boolean
        description: >
          The cosine is below 90% of the expected one, so a process may be missing from the
          signatures.
      - name: artefact_share
        data_type: double
        description: The share of substitutions that signatures of sequencing artefacts made.
      - name: is_artefact
        data_type: boolean
        description: Artefact signatures made more than half of the substitutions.
      - name: reason
        data_type: varchar
        description: >
          Why there is no estimate, such as too few substitutions. NULL where there is one.
