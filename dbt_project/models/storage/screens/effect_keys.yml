models:
  - name: effect_keys
    description: One row per profile of core.gene_effects, with the number that stands for it.
    columns:
      - {name: profile_key, data_type: integer, description: The profile's number in this release.}
      - {name: gene_id, data_type: varchar, description: As in core.gene_effects.}
      - {name: dataset, data_type: varchar, description: As in core.gene_effects.}
