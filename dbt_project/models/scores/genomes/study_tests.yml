unit_tests:
  - name: each_labelling_takes_its_own_best_chromosome
    model: best_chromosomes
    given:
      - input: source('scores', 'chromosome_f1')
        format: csv
        rows: |
          sector,subtype,is_permuted,chrom,split,f1
          dark,A,false,10,1,0.75
          dark,A,false,2,1,1
          dark,A,false,2,2,0.5
          dark,A,true,2,1,0.125
          dark,A,true,10,1,0.25
    expect:
      rows: [{chrom: '2', median_f1: 0.75, permuted_chrom: '10', permuted_median_f1: 0.25}]

  - name: a_top_window_gets_its_masked_share_and_nearest_genes
    model: top_windows
    given:
      - input: source('results', 'window_ranks')
        rows: [{rank: 1, window_index: 7, sector_bases: 25}, {rank: 2, window_index: 8, sector_bases: 100}]
      - input: ref('study_windows')
        rows:
          - {window_index: 7, chrom: '1', start_pos: 100, end_pos: 200}
          - {window_index: 8, chrom: '2', start_pos: 100, end_pos: 200}
      - input: ref('genome_genes')
        format: csv
        rows: |
          symbol,chrom,start_pos,end_pos,is_genic
          BEFORE,1,0,90,true
          EDGE,1,195,300,true
          INSIDE,1,110,180,true
          FAR,1,900,950,true
          LINC,2,100,200,false
          AFTER,2,230,300,true
    expect:
      rows:
        - {rank: 1, masked_share: 0.75, nearest_genes: 'INSIDE, EDGE, BEFORE', nearest_gene_distance: 0}
        - {rank: 2, masked_share: 0, nearest_genes: AFTER, nearest_gene_distance: 30}

  - name: a_subtype_that_is_never_called_has_f1_zero
    model: subtype_model_f1
    given:
      - input: ref('study_subtypes')
        rows: [{subtype: A, n_donors: 12}, {subtype: B, n_donors: 10}]
      - input: source('results', 'holdout_calls')
        rows:
          - {model: full, split: 1, subtype: A, predicted: A}
          - {model: full, split: 1, subtype: B, predicted: A}
          - {model: full, split: 1, subtype: B, predicted: A}
    expect:
      rows: [{subtype: A, f1: 0.5, n_donors: 12}, {subtype: B, f1: 0, n_donors: 10}]
