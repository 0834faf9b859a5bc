models:
  - name: unexpressed_effects
    description: >-
      One row per screened gene with expression, with how much of its depletion lies in lines that
      do not express it. A line's depletion is how far its effect lies below its dependency_cutoff.

unit_tests:
  - name: an_effect_is_unexpressed_when_it_does_not_follow_expression
    model: unexpressed_effects
    given:
      - input: source('settings', 'unexpressed_lines')
        rows: [{unexpressed_below: 0.5, suspect_unexpressed_lines: 2}]
      - input: ref('model_axis')
        format: sql
        rows: select range::varchar as model_id, range as position from range(5)
      - input: ref('line_controls')
        format: sql
        rows: select range::varchar as model_id, -0.5 as dependency_cutoff from range(4)
      - input: ref('effect_profiles')
        format: sql
        rows: |
          select 'primary' as dataset, 'off_target' as gene_id, [-1, -1, 0, 0, -1]::float[] as effects
          union all select 'primary', 'lineage_factor', [-0.625, -0.625, -2, -2.5, -9]::float[]
          union all select 'primary', 'many_cuts', [-0.4, -0.4, -0.4, -0.4, 0]::float[]
          union all select 'primary', 'flat', [0, 0, 0, 0, -1]::float[]
      - input: ref('omics_profiles')
        format: sql
        rows: |
          select 'expression' as kind, 'off_target' as gene_id, [0, 0.1, 0, 0, 0]::float[] as measurements
          union all select 'expression', 'lineage_factor', [0, 0, 5, 5, 0]::float[]
          union all select 'expression', 'many_cuts', [0, 0, 0, 5, 0]::float[]
          union all select 'expression', 'flat', [0, 0, 0, null, 0]::float[]
      - input: ref('gene_classes')
        rows:
          - {gene_id: off_target, dependency_class: selective}
          - {gene_id: lineage_factor, dependency_class: selective}
          - {gene_id: many_cuts, dependency_class: weakly essential}
          - {gene_id: flat}
      - {input: ref('matrix_scales'), rows: []}
    expect:
      format: csv
      rows: |
        gene_id,n_unexpressed_dependent,unexpressed_share,is_unexpressed_effect
        off_target,2,1,true
        lineage_factor,2,0.09375,false
        many_cuts,0,0.75,true
        flat,0,1,false
