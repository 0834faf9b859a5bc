models:
  - name: optional_loads
    description: >-
      One row per kind of window, tiling sector, sample and non-empty window: the load (`value`),
      the highest allele fraction, and the most severe impact from 1 (MODIFIER) to 4 (HIGH).

unit_tests:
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
