models:
  - name: optional_windows
    description: >-
      One row per interval (0-based, half-open) of a window of a kind that is asked for. A window of
      several genes has several intervals; only windows of one gene overlap.

unit_tests:
  - name: concatenated_genes_count_an_overlap_once_and_skip_gaps
    model: optional_windows
    given:
      - input: source('settings', 'window_kinds')
        format: sql
        rows: select ['concatenated_genes', 'ten_genes'] as window_kinds
      - input: source('settings', 'gene_controls')
        format: sql
        rows: select []::text[] as gene_controls
      - input: source('settings', 'window_size')
        rows: [{window_size: 100}]
      - input: ref('chromosomes')
        rows: [{chrom: '1', length: 9000, is_autosome: true}]
      - input: ref('cytobands')
        rows: [{chrom: '1', start_pos: 0, end_pos: 9000}]
      - input: ref('genome_genes')
        format: csv
        rows: |
          gene_key,chrom,start_pos,end_pos,is_genic
          first,1,1000,1060,true
          nested,1,1010,1020,true
          overlapping,1,1050,1070,true
          lincRNA,1,2000,3000,false
          far,1,5000,5050,true
    expect:
      format: csv
      rows: |
        window_kind,column_index,start_pos,end_pos
        concatenated_genes,0,1000,1060
        concatenated_genes,0,1060,1070
        concatenated_genes,0,5000,5030
        concatenated_genes,1,5030,5050
        ten_genes,0,1000,1060
        ten_genes,0,1060,1070
        ten_genes,0,5000,5050
