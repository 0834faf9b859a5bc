models:
  - name: screen_replicates
    description: One row per replicate of the replicate map, with its line.
    columns:
      - {name: role, data_type: varchar}
      - {name: file, data_type: varchar}
      - {name: replicate_id, data_type: varchar}
      - {name: line_label, data_type: varchar}
      - {name: library, data_type: varchar}
      - {name: model_id, data_type: varchar}
      - {name: in_models, data_type: boolean}
      - {name: reason, data_type: varchar}
