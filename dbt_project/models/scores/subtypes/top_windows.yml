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
        data_type: varchar
        description: '{{ doc("study_sector") }}'
      - name: rank
        data_type: integer
        description: Consensus rank, from 1.
      - name: chrom
        data_type: varchar
        description: '{{ doc("chrom") }}'
      - name: window_start
        data_type: integer
        description: Start of the window, 0-based.
      - name: window_end
        data_type: integer
        description: End of the window, exclusive.
      - name: subtype
        data_type: varchar
        description: >-
          The subtype with the largest mean coefficient, whose extra mutations the window marks.
      - name: coefficient
        data_type: double
        description: >
          The window's coefficient in the SVM of its subtype against the rest, as the mean over
          splits.
      - name: mean_rank
        data_type: double
        description: The window's rank by largest coefficient, as the mean over splits.
      - name: splits_in_top
        data_type: integer
        description: The number of splits in which the window is among the top ones.
      - name: permuted_rank
        data_type: integer
        description: >
          The window's consensus rank with permuted subtypes. Windows whose loads vary most rank
          high under any labels, whether or not they mark a subtype.
      - name: masked_share
        data_type: double
        description: The share of the window's bases that lie outside the sector.
      - name: nearest_genes
        data_type: varchar
        description: >-
          Three genic genes, separated by commas. In a sector that has exons, the genes with the
          most exonic calls of the subtype in the window come first. The nearest or most
          overlapping genes follow.
      - name: nearest_gene_distance
        data_type: integer
        description: Bases between the window and the nearest gene; 0 if they overlap.
      - name: is_immunoglobulin
        data_type: boolean
        description: True if the window overlaps IGH, IGK or IGL.

unit_tests:
  - name: a_top_window_gets_its_masked_share_and_nearest_genes
    model: top_windows
    given:
      - input: ref('window_ranks')
        rows:
          - {sector: dark, rank: 1, window_index: 7, sector_bases: 25, subtype: A}
          - {sector: dark, rank: 2, window_index: 8, sector_bases: 100, subtype: A}
          - {sector: exonic, rank: 3, window_index: 7, sector_bases: 75, subtype: A}
      - input: ref('gene_axis')
        rows:
          - {gene_index: 0, symbol: EDGE, chrom: '1', start_pos: 195, end_pos: 300, start_place: 195}
          - {gene_index: 1, symbol: INSIDE, chrom: '1', start_pos: 110, end_pos: 180, start_place: 110}
      - input: ref('coded_calls')
        rows:
          - {sample_index: 0, gene_index: 0, place: 197}
          - {sample_index: 1, gene_index: 1, place: 120}
          - {sample_index: 1, gene_index: 1, place: 130}
      - input: ref('sample_axis')
        rows: [{sample_id: a, sample_index: 0}, {sample_id: b, sample_index: 1}]
      - input: ref('samples')
        rows: [{sample_id: a, subtype: A}, {sample_id: b, subtype: B}]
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
        - {rank: 3, masked_share: 0.25, nearest_genes: 'EDGE, INSIDE, BEFORE', nearest_gene_distance: 0}
