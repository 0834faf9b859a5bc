unit_tests:
  - name: windows_share_out_sector_bases_on_autosomes
    model: study_windows
    given:
      - input: source('raw', 'genomes_study_settings')
        rows: [{build: GRCh37, window_size: 100}]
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

  - name: calls_are_typed_and_spaced_within_a_sample_and_chromosome
    model: mutation_types
    given:
      - input: source('raw', 'genomes_study_settings')
        rows: [{window_size: 50000}]
      - input: ref('sample_axis')
        rows: [{sample_id: a, sample_index: 0}, {sample_id: b, sample_index: 1}]
      - input: ref('study_windows')
        rows:
          - {chrom: '1', start_pos: 0, is_immunoglobulin: false}
          - {chrom: '2', start_pos: 0, is_immunoglobulin: true}
      - input: ref('mutations')
        format: csv
        rows: |
          sample_id,chrom,position,ref,alt
          a,1,10,G,A
          a,1,11,C,T
          a,1,500,-,A
          a,1,50000,ACG,-
          a,2,12,G,-
          a,X,5,C,A
          b,2,12,CC,TT
    expect:
      format: csv
      rows: |
        sample_index,is_immunoglobulin,mutation_type,spacing,mutations
        0,false,C>T,adjacent,2
        0,false,ins T,under 1 kb,1
        0,false,del 3-4,alone,1
        0,true,del C,alone,1
        1,true,multi-base,alone,1

  - name: concatenated_genes_count_an_overlap_once_and_skip_gaps
    model: optional_windows
    given:
      - input: source('raw', 'genomes_option_settings')
        format: sql
        rows: select ['concatenated_genes', 'ten_genes'] as window_kinds, []::text[] as gene_controls
      - input: source('raw', 'genomes_study_settings')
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

  - name: a_call_counts_in_every_gene_that_holds_it
    model: optional_loads
    given:
      - input: ref('sample_axis')
        rows: [{sample_id: a, sample_index: 0}]
      - input: ref('optional_windows')
        rows:
          - {window_kind: gene, column_index: 0, chrom: '1', start_pos: 100, end_pos: 60000}
          - {window_kind: gene, column_index: 1, chrom: '1', start_pos: 59000, end_pos: 61000}
      - input: ref('mutations')
        format: csv
        rows: |
          sample_id,chrom,position,sector,allele_fraction,impact
          a,1,100,exonic,1,HIGH
          a,1,101,exonic,0.25,MODERATE
          a,1,60000,exonic,0.5,LOW
          a,1,60001,exonic,,
    expect:
      rows:
        - {column_index: 0, sector_code: 0, value: 2, allele_fraction: 0.5, impact: 3}
        - {column_index: 1, sector_code: 0, value: 2, allele_fraction: 0.5, impact: 2}
