models:
  - name: study_windows
    description: >-
      One row per window of the autosomes: `window_index`, its column from 0 in the models'
      matrices, and its bases in each tiling sector.
    data_tests:
      - grain: {arguments: {columns: [chrom, start_pos]}}

unit_tests:
  - name: windows_share_out_sector_bases_on_autosomes
    model: study_windows
    given:
      - input: source('settings', 'genome_build')
        rows: [{build: GRCh37}]
      - input: source('settings', 'window_size')
        rows: [{window_size: 100}]
      - input: ref('chromosomes')
        rows:
          - {chrom: '2', is_autosome: true}
          - {chrom: '14', is_autosome: true}
          - {chrom: X, is_autosome: false}
      - input: ref('sectors')
        format: csv
        rows: |
          chrom,start_pos,end_pos,sector
          2,0,90,dark
          2,90,200,exonic
          2,200,230,dark
          14,106032500,106032700,dark
          X,0,100,dark
    expect:
      format: csv
      rows: |
        window_index,chrom,start_pos,end_pos,exonic_bases,dark_bases,is_immunoglobulin
        0,2,0,100,10,90,false
        1,2,100,200,100,0,false
        2,2,200,230,0,30,false
        3,14,106032500,106032600,0,100,false
        4,14,106032600,106032700,0,100,true
