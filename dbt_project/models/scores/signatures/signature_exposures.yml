models:
  - name: signature_exposures
    description: >
      One row per tumour sample and mutational signature, whether or not the signature was found in
      it.
    data_tests: [{grain: {arguments: {columns: [sample_id, signature]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: subtype
        data_type: varchar
        description: The tumour's subtype in the sample sheet.
      - name: signature
        data_type: varchar
        description: The signature's name in the file of signatures.
      - name: cause
        data_type: varchar
        description: The signature's cause. NULL where it is not known.
      - name: n_mutations
        data_type: double
        description: >
          The estimated number of substitutions that the signature made. It is 0 if the signature
          was not found.
      - name: share
        data_type: double
        description: >
          The signature's share of the tumour's substitutions. A tumour's shares sum to 1.
      - name: share_low
        data_type: double
        description: The lower end of the share's 95% credible interval.
      - name: share_high
        data_type: double
        description: >
          The upper end of the share's 95% credible interval. It can exceed 0 for a signature that
          was not found.
      - name: probability
        data_type: double
        description: >
          The posterior probability that the signature is active, given the tumour's counts and its
          subtype.
      - name: pooled_share
        data_type: double
        description: >
          The share when the fit does not know the tumour's subtype. Use it to compare subtypes,
          because `share` is drawn towards the subtype's usual one.
      - name: cosine
        data_type: double
        description: >
          The cosine similarity between the tumour's counts and the fitted ones. A perfect fit has
          1.
      - name: reason
        data_type: varchar
        description: >
          Why there is no estimate, such as too few substitutions. NULL where there is one.
