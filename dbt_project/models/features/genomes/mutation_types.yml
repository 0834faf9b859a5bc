models:
  - name: mutation_types
    description: >-
      One row per sample, type of mutation, distance to the sample's nearest other call, and whether
      in an immunoglobulin window: the number of autosomal calls.

unit_tests:
  - name: calls_are_typed_and_spaced_within_a_sample_and_chromosome
    model: mutation_types
    given:
      - input: source('raw', 'settings')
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
