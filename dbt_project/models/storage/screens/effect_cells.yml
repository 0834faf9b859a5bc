models:
  - name: effect_cells
    description: One row per row of core.gene_effects, which is the table to query.
    columns:
      - {name: profile_key, data_type: integer, description: Joins to storage.effect_keys.}
      - {name: line_key, data_type: integer, description: Joins to storage.line_keys.}
      - {name: effect, data_type: float, description: As in core.gene_effects.}
