sources:
  - name: raw
    tables:
      - name: earlier_releases
        description: The history of the newest and of the published release, so rows may repeat.
        columns:
          - {name: release_id, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: built_at, data_type: timestamp}
          - {name: version, data_type: varchar}
      - name: earlier_gene_scores
        description: The history of the newest and of the published release, so rows may repeat.
        columns:
          - {name: release_id, data_type: varchar}
          - {name: gene_id, data_type: varchar}
          - {name: symbol, data_type: varchar}
          - {name: score, data_type: varchar}
          - {name: value, data_type: double}
      - name: previous_release
        description: One row for the release that was published when this refresh began, if any.
        columns:
          - {name: release_id, data_type: varchar}
      - name: previous_sources
        description: One row per input file of that release.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: sha256, data_type: varchar}

models:
  - name: releases
    description: >
      One row per release that this home has published, this one and pruned ones included.
      Real and simulated releases have separate histories.
    data_tests: [{grain: {arguments: {columns: [release_id]}}}]
    columns:
      - {name: release_id, description: '{{ doc("release_id") }}'}
      - {name: name, description: The manifest's name.}
      - {name: built_at, description: "When its refresh began, in UTC."}
      - {name: version, description: The version of oncomart that built it.}
      - {name: is_current, description: Whether it is the release in this database.}
      - {name: is_previous, description: Whether it is the release that this one replaced.}
  - name: gene_scores
    description: One row per release of `history.releases`, gene and score.
    data_tests: [{grain: {arguments: {columns: [release_id, gene_id, score]}}}]
    columns:
      - {name: release_id, description: '{{ doc("release_id") }}'}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: symbol, description: The gene's symbol in that release.}
      - {name: score, description: '{{ doc("gene_score") }}'}
      - {name: value, description: The score in that release.}
