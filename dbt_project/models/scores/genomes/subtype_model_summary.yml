models:
  - name: subtype_model_summary
    description: >-
      One row per model: held-out accuracy on single tumours, for the per-sample model and its
      controls.
    data_tests:
      - grain: {arguments: {columns: [model]}}
    columns:
      - name: model
        description: '{{ doc("tumour_model") }}'
      - name: macro_f1
        description: Mean F1 over subtypes, as the mean over splits.
      - name: macro_f1_sd
        description: Its standard deviation over splits.
      - name: accuracy
        description: The share of test samples called right, as the mean over splits.
      - name: accuracy_sd
        description: Its standard deviation over splits.
      - name: n_splits
        description: Splits.
