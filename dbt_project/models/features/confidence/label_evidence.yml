models:
  - name: label_evidence
    description: One row per screened gene, with all that the label rules look at.

unit_tests:
  - name: only_lines_both_dependent_and_measured_as_unexpressed_count
    model: label_evidence
    given:
      - input: source('settings', 'suspect_lines')
        rows: [{dependency_threshold: -0.5, suspect_expression: 0.01}]
      - input: ref('effect_profiles')
        format: sql
        rows: |
          select 'primary' as dataset, 'a' as gene_id, [-1, -1, -1, -1, -0.5, null, -1]::float[] as effects
          union all select 'rnai', 'a', [-1, -1, -1, -1, -1, -1]::float[]
      - input: ref('omics_profiles')
        format: sql
        rows: |
          select 'expression' as kind, 'a' as gene_id, [0, 0.009, 0.01, null, 0, 0, 0]::float[] as measurements
          union all select 'mutation', 'a', [0, 0, 0, 0, 0, 0]::float[]
      - {input: ref('effect_summaries'), rows: [{gene_id: a}]}
      - {input: ref('confidence_features'), rows: [{gene_id: a}]}
      - {input: ref('used_lines'), format: sql, rows: 'select [1, 2, 3, 4, 5, 6] as places'}
      - {input: ref('control_genes'), rows: []}
      - {input: ref('matrix_scales'), rows: []}
      - input: ref('profile_accuracy')
        rows: [{gene_id: a, model: full, pearson: 0.75}, {gene_id: a, model: related, pearson: 0.5}]
    expect:
      rows: [{gene_id: a, n_unexpressed_dependent: 2, related_pearson: 0.5}]
