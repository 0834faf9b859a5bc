unit_tests:
  - name: dependency_classes
    model: dependencies
    given:
      - input: source('raw', 'screens_confidence_settings')
        rows:
          - essential_min_share: 0.66
            essential_effect: -0.25
            selective_min_lines: 2
            selective_min_share: 0.005
      - &genes
        input: ref('screened_genes')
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

  - name: a_selective_lineage_is_significantly_and_visibly_more_dependent
    model: lineage_dependencies
    given:
      - input: source('raw', 'screens_confidence_settings')
        rows: [{lineage_fdr: 0.05, lineage_min_difference: 0.1, selective_min_lines: 2}]
      - *genes
      - input: source('results', 'lineage_tests')
        format: csv
        rows: |
          gene_id,fdr,mean_effect,other_mean_effect,n_dependent,n_models,n_other_dependent,n_other_models
          a,0.01,-0.6,0,5,10,1,100
          b,0.06,-0.6,0,5,10,1,100
          c,0.01,-0.45,-0.4,5,10,1,100
          d,0.01,-0.3,0,1,10,1,100
          e,0.01,-2,-1,10,10,100,100
    expect:
      rows:
        - {gene_id: a, is_selective: true}
        - {gene_id: b, is_selective: false}
        - {gene_id: c, is_selective: false}
        - {gene_id: d, is_selective: false}
        - {gene_id: e, is_selective: false}

  - name: one_arm_is_flagged_only_where_both_positions_are_known
    model: codependencies
    given:
      - input: ref('genes')
        rows:
          - {gene_id: a, chrom_arm: 12p}
          - {gene_id: b, chrom_arm: 12q}
          - {gene_id: c}
          - {gene_id: d}
      - input: ref('guide_gene_arms')
        rows: [{gene_id: c, chrom_arm: 12p}]
      - input: source('results', 'gene_correlates')
        rows: [{gene_id: a, partner_id: b}, {gene_id: a, partner_id: c}, {gene_id: a, partner_id: d}]
    expect:
      rows:
        - {partner_id: b, is_same_arm: false}
        - {partner_id: c, is_same_arm: true}
        - {partner_id: d, is_same_arm: null}
