models:
  - name: gene_scores
    description: One row per release of `history.releases`, gene and score.
    data_tests: [{grain: {arguments: {columns: [release_id, gene_id, score]}}}]
    columns:
      - {name: release_id, data_type: varchar, description: '{{ doc("release_id") }}'}
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: The gene's symbol in that release.}
      - {name: score, data_type: varchar, description: '{{ doc("gene_score") }}'}
      - {name: value, data_type: double, description: The score in that release.}
