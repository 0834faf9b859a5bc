models:
  - name: feature_cells
    description: One row per row of core.model_features, which is the table to query.
    columns:
      - {name: profile_key, data_type: integer, description: Joins to storage.feature_keys.}
      - {name: line_key, data_type: integer, description: Joins to storage.line_keys.}
      - {name: value, data_type: float, description: As in core.model_features.}
