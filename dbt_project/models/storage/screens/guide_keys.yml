models:
  - name: guide_keys
    description: One row per profile of core.guide_effects, with the number that stands for it.
    columns:
      - {name: profile_key, data_type: integer, description: The profile's number in this release.}
      - {name: guide, data_type: varchar, description: As in core.guide_effects.}
      - {name: dataset, data_type: varchar, description: As in core.guide_effects.}
