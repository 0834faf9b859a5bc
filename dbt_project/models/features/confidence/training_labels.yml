models:
  - name: training_labels
    description: One row per screened gene, with the label that the rules give it.

unit_tests:
  - name: labels_follow_the_rules_that_fired
    model: training_labels
    given:
      - input: ref('effect_summaries')
        rows: [{gene_id: clear}, {gene_id: suspect}, {gene_id: rescued}]
      - input: ref('fired_rules')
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
