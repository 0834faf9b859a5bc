models:
  - name: confidence_rules
    description: >-
      One row per gene and label rule that fired. Rescue rules are tried on suspects only.
    data_tests:
      - grain: {arguments: {columns: [gene_id, rule]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: kind
        data_type: varchar
        description: suspect or rescue.
      - name: rule
        data_type: varchar
        description: >-
          Suspect rules are dependent_where_unexpressed, essential_not_depleted and
          other_datasets_disagree. Rescue rules are rnai_agrees, nonessential_flat,
          essential_depleted, related_features_predict and unique_guides_agree.
      - name: detail
        data_type: varchar
        description: What the rule saw, in words.
