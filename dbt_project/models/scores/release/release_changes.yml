models:
  - name: release_changes
    description: >-
      One row per gene and score that moved by more than its noise since the release that this one
      replaced, and per gene and class or flag that changed. Empty in a home's first release.
    data_tests:
      - grain: {arguments: {columns: [gene_id, score]}}
    columns:
      - name: gene_id
        data_type: varchar
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: score
        data_type: varchar
        description: The column of scores.targets that changed.
      - name: previous
        data_type: double
        description: The score in the release that this one replaced. NULL for a class or flag.
      - name: current
        data_type: double
        description: The score in this release.
      - name: change
        data_type: double
        description: Current minus previous.
      - name: previous_release_id
        data_type: varchar
        description: The release that this one replaced.
      - name: kind
        data_type: varchar
        description: >-
          move (a score), class (dependency_class) or threshold (needs_caution,
          is_cancer_candidate).
      - name: previous_label
        data_type: varchar
        description: The class or flag in the release that this one replaced; NULL for a move.
      - name: current_label
        data_type: varchar
        description: The class or flag in this release.

unit_tests:
  - name: changes_are_beyond_noise_and_against_the_replaced_release
    model: release_changes
    given:
      - input: source('raw', 'previous_release')
        rows: [{release_id: a}]
      - input: source('raw', 'earlier_gene_scores')
        rows:
          - {release_id: a, gene_id: g1, symbol: OLD, score: confidence, value: 0.25}
          - {release_id: a, gene_id: g1, symbol: OLD, score: confidence, value: 0.25}
          - {release_id: a, gene_id: g2, score: confidence, value: 0.25}
          - {release_id: a, gene_id: g1, score: mean_effect, value: 0}
          - {release_id: a, gene_id: g2, score: mean_effect, value: 0}
          - {release_id: a, gene_id: gone, symbol: GONE, score: confidence, value: 0.5}
          - {release_id: rolled-back, gene_id: g1, symbol: OLD, score: confidence, value: 0.0}
      - input: source('raw', 'previous_targets')
        rows:
          - {gene_id: g1, dependency_class: selective, needs_caution: true}
          - {gene_id: g2, dependency_class: not dependent, needs_caution: false}
      - input: ref('targets')
        rows:
          - {gene_id: g1, symbol: NEW, dependency_class: selective, needs_caution: false}
          - {gene_id: g2, dependency_class: selective}
      - input: ref('gene_confidence')
        rows:
          - {gene_id: g1, confidence_low: 0.5, confidence_high: 0.8}
          - {gene_id: g2, confidence_low: 0.2, confidence_high: 0.8}
      - input: ref('dependencies')
        rows:
          - {gene_id: g1, sd_effect: 1, n_models: 100}
          - {gene_id: g2, sd_effect: 0.5, n_models: 100}
      - input: ref('current_gene_scores')
        format: sql
        rows: >-
          select * from (values ('g1', 'NEW', 'confidence', 0.75), ('g1', 'NEW', 'norm_lrt', 3),
          ('g2', null, 'confidence', 0.75), ('g1', 'NEW', 'mean_effect', -0.25),
          ('g2', null, 'mean_effect', -0.25)) as given (gene_id, symbol, score, value)
    expect:
      format: csv
      rows: |
        gene_id,symbol,score,kind,change,previous_label
        g1,NEW,confidence,move,0.5,
        g1,NEW,needs_caution,threshold,,true
        g2,,dependency_class,class,,not dependent
        g2,,mean_effect,move,-0.25,
