models:
  - name: line_keys
    description: One row per measured cell line, with the number that stands for it in stored cells.
    columns:
      - {name: line_key, data_type: integer, description: The line's number in this release.}
      - {name: model_id, data_type: varchar, description: '{{ doc("model_id") }}'}
