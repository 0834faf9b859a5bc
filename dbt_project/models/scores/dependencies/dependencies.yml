models:
  - name: dependencies
    description: One row per screened gene, with how many cell lines depend on it.
    data_tests:
      - grain: {arguments: {columns: [gene_id]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: n_models
        data_type: bigint
        description: Cell lines with an effect in the primary dataset, less failed screens and copies.
      - name: n_dependent
        data_type: bigint
        description: >
          The cell lines that need the gene. Their effect is below their `dependency_cutoff` in
          scores.line_controls. NULL if no line has a cutoff.
      - name: mean_effect
        data_type: double
        description: Mean effect; 0 is no effect and -1 is a typical common essential.
      - name: sd_effect
        data_type: double
        description: Standard deviation of the effects.
      - name: min_effect
        data_type: float
        description: Effect in the most dependent line.
      - name: median_effect
        data_type: float
        description: Median effect.
      - name: p90_effect
        data_type: float
        description: 90th percentile of the effects.
      - name: max_effect
        data_type: float
        description: Effect in the least dependent line.
      - name: dependency_class
        data_type: varchar
        description: '{{ doc("dependency_class") }}'
      - name: excess_spread
        data_type: double
        description: >
          How much the gene's effect varies between lines, as a multiple of the noise. The noise is
          that of equally depleted control genes, and screen quality is taken out first. A value of
          1 is noise alone.
      - name: class_reason
        data_type: varchar
        description: Why the gene has no dependency class. NULL if it has one.

unit_tests:
  - name: a_strong_biomarker_makes_a_gene_selective_and_a_thin_screen_does_not
    model: dependencies
    given:
      - input: source('settings', 'selective_genes')
        rows:
          - {selective_min_lines: 2, selective_min_share: 0.005, selective_min_correlation: 0.33, selective_min_screened: 20}
      - input: ref('screened_genes')
        rows: [{gene_id: a}, {gene_id: b}, {gene_id: c}, {gene_id: d}, {gene_id: e}, {gene_id: f}, {gene_id: g}]
      - input: ref('effect_summaries')
        format: csv
        rows: |
          gene_id,n_models
          a,121
          b,121
          c,121
          d,121
          e,121
          f,11
          g,30
      - input: ref('gene_classes')
        format: csv
        rows: |
          gene_id,dependency_class,n_dependent
          a,weakly essential,9
          b,weakly essential,9
          c,weakly essential,9
          d,common essential,120
          e,not dependent,1
          f,selective,4
          g,selective,4
      - input: ref('marking_features')
        format: csv
        rows: |
          gene_id,kind,state,effect_size,correlation
          a,mutation,present,-0.3,-0.4
          b,mutation,present,-0.3,-0.2
          c,copy_number,high,-0.3,-0.8
          d,expression,low,0.3,0.8
          e,expression,high,-0.3,-0.8
    expect:
      format: csv
      rows: |
        gene_id,dependency_class
        a,selective
        b,weakly essential
        c,weakly essential
        d,common essential
        e,not dependent
        f,inconclusive
        g,selective
