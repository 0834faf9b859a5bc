models:
  - name: dependencies
    description: One row per screened gene, with how many cell lines depend on it.
    data_tests:
      - grain: {arguments: {columns: [gene_id]}}
    columns:
      - name: gene_id
        description: '{{ doc("gene_id") }}'
      - name: symbol
        description: '{{ doc("symbol") }}'
      - name: n_models
        description: Cell lines with an effect in the primary dataset.
      - name: n_dependent
        description: Those whose effect is below -0.5.
      - name: mean_effect
        description: Mean effect; 0 is no effect and -1 is a typical common essential.
      - name: sd_effect
        description: Standard deviation of the effects.
      - name: min_effect
        description: Effect in the most dependent line.
      - name: median_effect
        description: Median effect.
      - name: p90_effect
        description: 90th percentile of the effects.
      - name: max_effect
        description: Effect in the least dependent line.
      - name: dependency_class
        description: >-
          common essential (two thirds of lines are dependent, and the 90th percentile is below
          -0.25), else selective (at least two lines and 0.5% of them are dependent) or not
          dependent.

unit_tests:
  - name: dependency_classes
    model: dependencies
    given:
      - input: source('raw', 'settings')
        rows:
          - essential_min_share: 0.66
            essential_effect: -0.25
            selective_min_lines: 2
            selective_min_share: 0.005
      - input: ref('screened_genes')
        rows: [{gene_id: a}, {gene_id: b}, {gene_id: c}, {gene_id: d}, {gene_id: e}, {gene_id: f}]
      - input: ref('effect_summaries')
        rows:
          - {gene_id: a, n_models: 100, n_dependent: 70, median_effect: -0.6, p90_effect: -0.3}
          - {gene_id: b, n_models: 100, n_dependent: 70, median_effect: -0.9, p90_effect: 0}
          - {gene_id: c, n_models: 400, n_dependent: 2, median_effect: -0.4, p90_effect: -0.3}
          - {gene_id: d, n_models: 401, n_dependent: 2, median_effect: 0, p90_effect: 0}
          - {gene_id: e, n_models: 10, n_dependent: 1, median_effect: 0, p90_effect: 0}
          - {gene_id: f, n_models: 100, n_dependent: 60, median_effect: -0.6, p90_effect: -0.3}
    expect:
      rows:
        - {gene_id: a, dependency_class: common essential}
        - {gene_id: b, dependency_class: selective}
        - {gene_id: c, dependency_class: selective}
        - {gene_id: d, dependency_class: not dependent}
        - {gene_id: e, dependency_class: not dependent}
        - {gene_id: f, dependency_class: selective}
