models:
  - name: gene_scores
    description: One row per release of `history.releases`, gene and score.
    data_tests: [{grain: {arguments: {columns: [release_id, gene_id, score]}}}]
    columns:
      - {name: release_id, description: '{{ doc("release_id") }}'}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: symbol, description: The gene's symbol in that release.}
      - {name: score, description: '{{ doc("gene_score") }}'}
      - {name: value, description: The score in that release.}
