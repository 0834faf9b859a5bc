models:
  - name: top_windows
    description: >-
      One row per sector and rank: the windows that best tell subtypes apart, by consensus over
      splits. Some window leads even without signal: `best_windows_f1` says whether they beat
      chance.
    data_tests:
      - grain: {arguments: {columns: [sector, rank]}}
    columns:
      - name: sector
        description: '{{ doc("study_sector") }}'
      - name: rank
        description: Consensus rank, from 1.
      - name: chrom
        description: '{{ doc("chrom") }}'
      - name: window_start
        description: Start of the window, 0-based.
      - name: window_end
        description: End of the window, exclusive.
      - name: subtype
        description: >-
          The subtype with the largest mean coefficient, whose extra mutations the window marks.
      - name: coefficient
        description: That subtype's one-against-rest SVM coefficient, as the mean over splits.
      - name: mean_rank
        description: The window's rank by largest coefficient, as the mean over splits.
      - name: splits_in_top
        description: Splits in which it is among the top windows.
      - name: permuted_rank
        description: >-
          Its consensus rank with permuted subtypes. Windows whose loads vary most rank high under
          any labels, whether or not they mark a subtype.
      - name: masked_share
        description: The share of the window's bases that lie outside the sector.
      - name: nearest_genes
        description: >-
          The three nearest genic genes, nearest or most overlapping first, separated by commas.
      - name: nearest_gene_distance
        description: Bases between the window and the first of them; 0 if they overlap.
      - name: is_immunoglobulin
        description: True if the window overlaps IGH, IGK or IGL.

unit_tests:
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
