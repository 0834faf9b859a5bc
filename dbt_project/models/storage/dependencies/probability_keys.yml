models:
  - name: probability_keys
    description: One row per profile of scores.dependency_probabilities, with the number that stands for it.
    columns:
      - {name: profile_key, data_type: integer, description: The profile's number in this release.}
      - {name: gene_id, data_type: varchar, description: As in scores.dependency_probabilities.}
