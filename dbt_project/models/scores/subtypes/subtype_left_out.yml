models:
  - name: subtype_left_out
    description: >-
      One row per trained subtype: what a model that never saw the subtype makes of its tumours. It
      shows how well a new kind of tumour would be noticed.
    data_tests:
      - grain: {arguments: {columns: [subtype]}}
    columns:
      - name: subtype
        data_type: varchar
        description: The subtype that was left out of training.
      - name: n_samples
        data_type: bigint
        description: The samples of the subtype that was left out.
      - name: share_called
        data_type: double
        description: >
          The share of the left-out subtype's samples that were still assigned a subtype, which is
          then a wrong one.
      - name: most_called_as
        data_type: varchar
        description: The subtype that was assigned most often. NULL if there were none.
