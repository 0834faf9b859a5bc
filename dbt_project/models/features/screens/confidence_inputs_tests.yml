unit_tests:
  - name: labels_follow_the_rules_that_fired
    model: training_labels
    given:
      - input: ref('effect_summaries')
        rows: [{gene_id: clear}, {gene_id: suspect}, {gene_id: rescued}]
      - input: ref('confidence_rules')
        rows:
          - {gene_id: suspect, kind: suspect, rule: dependent_where_unexpressed}
          - {gene_id: suspect, kind: suspect, rule: other_datasets_disagree}
          - {gene_id: rescued, kind: suspect, rule: essential_not_depleted}
          - {gene_id: rescued, kind: rescue, rule: rnai_agrees}
    expect:
      rows:
        - {gene_id: clear, training_label: good, is_unexpressed_dependent: false}
        - {gene_id: suspect, training_label: bad, is_unexpressed_dependent: true}
        - {gene_id: rescued, training_label: null, is_unexpressed_dependent: false}

  - name: only_lines_both_dependent_and_measured_as_unexpressed_count
    model: label_evidence
    given:
      - input: source('raw', 'screens_confidence_settings')
        rows: [{dependency_threshold: -0.5, suspect_expression: 0.01}]
      - input: ref('effect_profiles')
        format: sql
        rows: |
          select 'primary' as dataset, 'a' as gene_id, [-1, -1, -1, -1, -0.5, null]::float[] as effects
          union all select 'rnai', 'a', [-1, -1, -1, -1, -1, -1]::float[]
      - input: ref('omics_profiles')
        format: sql
        rows: |
          select 'expression' as kind, 'a' as gene_id, [0, 0.009, 0.01, null, 0, 0]::float[] as measurements
          union all select 'mutation', 'a', [0, 0, 0, 0, 0, 0]::float[]
      - {input: ref('effect_summaries'), rows: [{gene_id: a}]}
      - {input: ref('confidence_features'), rows: [{gene_id: a}]}
      - {input: ref('control_genes'), rows: []}
      - input: ref('predictability')
        rows: [{gene_id: a, model: full, pearson: 0.75}, {gene_id: a, model: related, pearson: 0.5}]
    expect:
      rows: [{gene_id: a, n_unexpressed_dependent: 2, related_pearson: 0.5}]

  - name: guide_features_count_unique_guides_and_measured_pairs
    model: confidence_features
    given:
      - {input: ref('effect_summaries'), rows: [{gene_id: a}, {gene_id: b}]}
      - input: ref('guide_map')
        rows: [{gene_id: a, total_alignments: 1}, {gene_id: a, total_alignments: 2}]
      - input: source('results', 'profile_pairs')
        rows:
          - {gene_id: a, comparison: guides, agreement: 0.25}
          - {gene_id: a, comparison: guides, agreement: 0.75}
          - {gene_id: a, comparison: guides}
          - {gene_id: a, comparison: rnai, agreement: 1}
          - {gene_id: b, comparison: second_crispr, agreement: 0.5}
      - {input: "source('results', 'skew_t_ratios')", rows: []}
      - {input: ref('predictability'), rows: []}
    expect:
      format: csv
      rows: |
        gene_id,unique_guides,guide_consistency_mean,guide_consistency_max,score_consistency,rnai_consistency
        a,1,0.5,0.75,,1
        b,0,,,0.5,

  - name: partners_come_from_the_first_network
    model: related_partners
    given:
      - &screened {input: ref('effect_profiles'), rows: [{dataset: primary, gene_id: b}]}
      - &networks
        input: ref('network_edges')
        rows:
          - {network_order: 1, gene_id_1: a, gene_id_2: b}
          - {network_order: 2, gene_id_1: b, gene_id_2: c}
      - {input: ref('related_genes'), rows: []}
    expect:
      rows: [{gene_id: b, partner_id: a}]

  - name: related_genes_replace_the_network
    model: related_partners
    given:
      - *screened
      - *networks
      - {input: ref('related_genes'), rows: [{gene_id: b, partner_id: z}]}
    expect:
      rows: [{gene_id: b, partner_id: z}]
