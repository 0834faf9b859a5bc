models:
  - name: guide_cells
    description: One row per row of core.guide_effects, which is the table to query.
    columns:
      - {name: profile_key, data_type: integer, description: Joins to storage.guide_keys.}
      - {name: line_key, data_type: integer, description: Joins to storage.line_keys.}
      - {name: lfc, data_type: float, description: As in core.guide_effects.}
