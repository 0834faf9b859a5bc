models:
  - name: confidence_features
    description: One row per screened gene, with the features of confidence as measured.

unit_tests:
  - name: guide_features_count_unique_guides_and_measured_pairs
    model: confidence_features
    given:
      - {input: ref('effect_summaries'), rows: [{gene_id: a}, {gene_id: b}]}
      - input: ref('guide_map')
        rows: [{gene_id: a, total_alignments: 1}, {gene_id: a, total_alignments: 2}]
      - input: ref('profile_pairs')
        rows:
          - {gene_id: a, comparison: guides, agreement: 0.25}
          - {gene_id: a, comparison: guides, agreement: 0.75}
          - {gene_id: a, comparison: guides}
          - {gene_id: a, comparison: rnai, agreement: 1}
          - {gene_id: b, comparison: second_crispr, agreement: 0.5}
      - {input: "ref('skew_t_ratios')", rows: []}
      - {input: "ref('gene_classes')", rows: []}
      - {input: "ref('unexpressed_effects')", rows: []}
      - {input: "ref('guide_reliabilities')", rows: []}
      - {input: ref('profile_accuracy'), rows: []}
    expect:
      format: csv
      rows: |
        gene_id,unique_guides,guide_consistency_mean,guide_consistency_max,score_consistency,rnai_consistency
        a,1,0.5,0.75,,1
        b,0,,,0.5,
