models:
  - name: sample_attributes
    description: One row per sample and clinical column that has a value for it.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: attribute, data_type: varchar}
      - {name: value, data_type: varchar}
      - {name: number, data_type: double}
      - {name: is_agreed, data_type: boolean, description: All its rows give the same value.}
