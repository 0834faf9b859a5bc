models:
  - name: release_changes
    description: >
      One row per gene and score that both this release and the one it replaced hold.
      Empty in a home's first release.
    data_tests: [{grain: {arguments: {columns: [gene_id, score]}}}]
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: score, description: '{{ doc("gene_score") }}'}
      - {name: previous, description: Its value in the release that this one replaced.}
      - {name: current, description: Its value in this release.}
      - {name: change, description: Current minus previous.}
      - {name: previous_release_id, description: The release that this one replaced.}

unit_tests:
  - name: changes_compare_with_the_replaced_release_by_gene_id
    model: release_changes
    given:
      - input: source('raw', 'previous_release')
        rows: [{release_id: a}]
      - input: source('raw', 'earlier_gene_scores')
        rows:
          - {release_id: a, gene_id: g1, symbol: OLD, score: confidence, value: 0.25}
          - {release_id: a, gene_id: g1, symbol: OLD, score: confidence, value: 0.25}
          - {release_id: a, gene_id: gone, symbol: GONE, score: confidence, value: 0.5}
          - {release_id: rolled-back, gene_id: g1, symbol: OLD, score: confidence, value: 0.0}
      - input: ref('current_gene_scores')
        format: sql
        rows: >-
          select 'g1' as gene_id, 'NEW' as symbol, 'confidence' as score, 0.75::double as value
          union all select 'g1', 'NEW', 'norm_lrt', 3
    expect:
      rows: [{gene_id: g1, symbol: NEW, score: confidence, previous: 0.25, change: 0.5}]
