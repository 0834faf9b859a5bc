models:
  - name: coded_calls
    description: >-
      One row per call that the per-sample model may see, in numbers alone: those on autosomes, and
      those in exons of X. `weight` is the number of the sample's calls that it stands for.

unit_tests:
  - name: calls_are_coded_by_pyrimidine_and_take_the_innermost_gene
    model: coded_calls
    given:
      - input: ref('chromosomes')
        rows: [{chrom: '2', is_autosome: true}, {chrom: X, is_autosome: false}]
      - input: ref('sample_axis')
        rows: [{sample_id: a, sample_index: 0, n_calls: 4, n_exonic: 2}]
      - input: ref('gene_axis')
        rows:
          - {gene_index: 0, chrom: '2', start_pos: 100, end_pos: 200}
          - {gene_index: 1, chrom: '2', start_pos: 0, end_pos: 900}
      - input: ref('mutations')
        format: csv
        rows: |
          sample_id,chrom,position,ref,alt,sector,impact
          a,2,100,G,A,exonic,MODERATE
          a,2,101,CA,-,exonic,HIGH
          a,2,500,T,G,intronic,
          a,2,950,CC,TT,dark,
          a,2,700,C,A,exonic,MODIFIER
          a,X,5,C,T,dark,
          a,X,9,C,T,exonic,
    expect:
      format: csv
      rows: |
        place,substitution,gene_index,is_truncating,is_untranslated,weight
        250000099,2,1,false,false,1
        250000100,-1,0,true,false,1
        250000499,5,-1,false,false,1
        250000699,0,1,false,true,1
        250000949,-1,-1,false,false,1
        5500000008,2,-1,false,false,1
