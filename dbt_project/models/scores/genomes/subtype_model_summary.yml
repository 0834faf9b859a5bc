models:
  - name: subtype_model_summary
    description: >-
      One row per model: held-out accuracy on single tumours, for the per-sample model, its
      controls and its stress tests.
    data_tests:
      - grain: {arguments: {columns: [model]}}
    columns:
      - name: model
        description: '{{ doc("tumour_model") }}'
      - name: macro_f1
        description: Mean F1 of the likeliest subtype over subtypes, as the mean over splits.
      - name: macro_f1_sd
        description: Its standard deviation over splits.
      - name: accuracy
        description: The share of test samples whose likeliest subtype is right, as the mean over splits.
      - name: accuracy_sd
        description: Its standard deviation over splits.
      - name: n_splits
        description: Splits.
      - name: share_called
        description: The share of test samples that get a call.
      - name: called_accuracy
        description: The share of those calls that are right.
