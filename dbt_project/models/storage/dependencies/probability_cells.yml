models:
  - name: probability_cells
    description: One row per row of scores.dependency_probabilities, which is the table to query.
    columns:
      - {name: profile_key, data_type: integer, description: Joins to storage.probability_keys.}
      - {name: line_key, data_type: integer, description: Joins to storage.line_keys.}
      - {name: probability, data_type: float, description: As in scores.dependency_probabilities.}
