models:
  - name: counted_samples
    description: >-
      One row per sample of a count table. Only a replicate that is used has a model_id.
    data_tests:
      - grain: {arguments: {columns: [file_index, position]}}
