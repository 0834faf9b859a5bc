models:
  - name: group_dependencies
    description: One row per screened gene and tested lineage or disease, with its verdict.

unit_tests:
  - name: a_selective_lineage_is_significantly_and_visibly_more_dependent
    model: group_dependencies
    given:
      - input: source('settings', 'selective_lineages')
        rows: [{lineage_fdr: 0.05, lineage_min_difference: 0.1, selective_min_lines: 2}]
      - input: ref('screened_genes')
        rows: [{gene_id: a}, {gene_id: b}, {gene_id: c}, {gene_id: d}, {gene_id: e}, {gene_id: f}]
      - {input: ref('disease_tests'), rows: []}
      - input: ref('lineage_tests')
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
