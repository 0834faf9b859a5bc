models:
  - name: subtype_batch_effect
    description: >-
      One row per release whose samples have a `batch`: how much of the per-sample model's held-out
      accuracy the batch alone would give. Where that is most of it, the model may be telling
      laboratories apart rather than subtypes.
    columns:
      - name: accuracy
        data_type: double
        description: The share of held-out tumours whose likeliest subtype is right.
      - name: batch_accuracy
        data_type: double
        description: >
          The share of held-out tumours that are right when each is given the commonest subtype of
          its batch.
      - name: chance_accuracy
        data_type: double
        description: >
          The share of held-out tumours that are right when all are given the cohort's commonest
          subtype.
      - name: share_explained
        data_type: double
        description: >-
          The batch's gain over chance, divided by the model's, from 0 to 1. NULL if the model does
          no better than chance.
      - name: n_against_batch
        data_type: bigint
        description: Held-out tumours that are not of the commonest subtype of their batch.
      - name: accuracy_against_batch
        data_type: double
        description: >
          The model's accuracy on the held-out tumours that are not of their batch's commonest
          subtype. A model that only reads the batch gets them all wrong. NULL if there are none.
