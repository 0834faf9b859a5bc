models:
  - name: confidence_evidence
    description: >
      One row per screened gene and feature. A gene's contributions and the intercept in
      scores.confidence_weights add up to the log-odds of its confidence.
    data_tests:
      - grain: {arguments: {columns: [gene_id, feature]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: feature
        data_type: varchar
        description: One of the thirteen features of scores.gene_confidence.
      - name: value
        data_type: double
        description: The feature as measured, with true as 1 and false as 0.
      - name: percentile
        data_type: double
        description: Share of the other genes with this feature whose value is lower, 0 to 1.
      - name: contribution
        data_type: double
        description: >
          What the feature adds to the log-odds of confidence, compared with the average gene.
      - name: is_imputed
        data_type: boolean
        description: >-
          Whether the median stood in for a missing value. False when no gene has the feature, since
          the score then leaves it out.
      - name: missing_reason
        data_type: varchar
        description: Why the feature has no value. NULL when it was measured.
