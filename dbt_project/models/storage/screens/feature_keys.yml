models:
  - name: feature_keys
    description: One row per profile of core.model_features, with the number that stands for it.
    columns:
      - {name: profile_key, data_type: integer, description: The profile's number in this release.}
      - {name: gene_id, data_type: varchar, description: As in core.model_features.}
      - {name: kind, data_type: varchar, description: As in core.model_features.}
