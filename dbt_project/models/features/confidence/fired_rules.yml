models:
  - name: fired_rules
    description: One row per gene and label rule that fired.

unit_tests:
  - name: suspect_rules_fire_past_their_thresholds
    model: fired_rules
    given:
      - &settings
        input: source('settings', 'label_rules')
        rows:
          - suspect_unexpressed_lines: 2
            essential_effect: -0.25
            suspect_score_consistency: 0.2
            suspect_rnai_consistency: 0.5
            rescue_rnai_consistency: 0.7
            rescue_nonessential_effect: 0.6
            rescue_related_pearson: 0.4
            rescue_guide_consistency: 0.9
            rescue_unique_guides: 4
      - &genes
        input: ref('screened_genes')
        format: sql
        rows: select chr(n::int) as gene_id, gene_id as symbol from range(97, 123) as letters (n)
      - input: ref('label_evidence')
        rows:
          - {gene_id: a, n_unexpressed_dependent: 2}
          - {gene_id: b, n_unexpressed_dependent: 1}
          - {gene_id: c, is_essential: true, median_effect: -0.2}
          - {gene_id: d, is_essential: true, median_effect: -0.25}
          - {gene_id: e, median_effect: 0}
          - {gene_id: f, score_consistency: 0.19, rnai_consistency: 0.49}
          - {gene_id: g, score_consistency: 0.2, rnai_consistency: 0.1}
          - {gene_id: h, score_consistency: 0.1, rnai_consistency: 0.5}
          - {gene_id: i, score_consistency: 0.1}
          - {gene_id: j, rnai_consistency: 0.99}
    expect:
      rows:
        - {gene_id: a, kind: suspect, rule: dependent_where_unexpressed}
        - {gene_id: c, kind: suspect, rule: essential_not_depleted}
        - {gene_id: f, kind: suspect, rule: other_datasets_disagree}

  - name: rescue_rules_fire_past_their_thresholds
    model: fired_rules
    given:
      - *settings
      - *genes
      - input: ref('label_evidence')
        rows:
          - &suspect {gene_id: a, n_unexpressed_dependent: 2}
          - {<<: *suspect, gene_id: b, rnai_consistency: 0.71}
          - {<<: *suspect, gene_id: c, rnai_consistency: 0.7}
          - {<<: *suspect, gene_id: d, is_nonessential: true, min_effect: -0.59, max_effect: 0.59}
          - {<<: *suspect, gene_id: e, is_nonessential: true, min_effect: -0.61, max_effect: 0}
          - {<<: *suspect, gene_id: f, is_nonessential: true, min_effect: -0.55, max_effect: 0.61}
          - {<<: *suspect, gene_id: g, is_essential: true, p90_effect: -0.26}
          - {<<: *suspect, gene_id: h, is_essential: true, p90_effect: -0.25}
          - {<<: *suspect, gene_id: i, min_effect: -0.55, p90_effect: -0.3, max_effect: 0}
          - {<<: *suspect, gene_id: j, related_pearson: 0.41, related_feature_confounder: false}
          - {<<: *suspect, gene_id: k, related_pearson: 0.9, related_feature_confounder: true}
          - {<<: *suspect, gene_id: l, related_pearson: 0.4, related_feature_confounder: false}
          - {<<: *suspect, gene_id: m, guide_consistency_mean: 0.91, unique_guides: 4}
          - {<<: *suspect, gene_id: o, guide_consistency_mean: 0.99, unique_guides: 3}
          - {<<: *suspect, gene_id: p, guide_consistency_mean: 0.9, unique_guides: 5}
    expect:
      format: csv
      rows: |
        gene_id,rule
        b,rnai_agrees
        d,nonessential_flat
        g,essential_depleted
        j,related_features_predict
        m,unique_guides_agree
        a,dependent_where_unexpressed
        b,dependent_where_unexpressed
        c,dependent_where_unexpressed
        d,dependent_where_unexpressed
        e,dependent_where_unexpressed
        f,dependent_where_unexpressed
        g,dependent_where_unexpressed
        h,dependent_where_unexpressed
        i,dependent_where_unexpressed
        j,dependent_where_unexpressed
        k,dependent_where_unexpressed
        l,dependent_where_unexpressed
        m,dependent_where_unexpressed
        o,dependent_where_unexpressed
        p,dependent_where_unexpressed
