models:
  - name: subtype_model_summary
    description: >-
      One row per model: held-out accuracy on single tumours, for the per-sample model, its
      controls and its stress tests.
    data_tests:
      - grain: {arguments: {columns: [model]}}
    columns:
      - name: model
        data_type: varchar
        description: '{{ doc("tumour_model") }}'
      - name: macro_f1
        data_type: double
        description: Mean F1 of the likeliest subtype over subtypes, as the mean over splits.
      - name: macro_f1_sd
        data_type: double
        description: The standard deviation of the macro-F1 over the splits.
      - name: accuracy
        data_type: double
        description: The share of test samples whose likeliest subtype is right, as the mean over splits.
      - name: accuracy_sd
        data_type: double
        description: The standard deviation of the accuracy over the splits.
      - name: n_splits
        data_type: bigint
        description: The number of splits into training and test donors.
      - name: share_called
        data_type: double
        description: The share of test samples that are assigned a subtype.
      - name: called_accuracy
        data_type: double
        description: The share of the assigned subtypes that are right.
