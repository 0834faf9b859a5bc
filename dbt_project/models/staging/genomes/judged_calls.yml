models:
  - name: judged_calls
    description: One row per row of raw.calls. Those without a `fault` are kept.

unit_tests:
  - name: each_filter_names_its_fault
    model: judged_calls
    given:
      - input: source('raw', 'settings')
        rows: [{max_population_af: 0.02}]
      - input: ref('call_samples')
        rows: [{file_index: 0, sample_label: a, sample_id: a}, {file_index: 0, sample_label: b}]
      - input: ref('repeated_calls')
        format: sql
        rows: select hash('a', '1', unnest([8, 9]), 'C', 'T') as call_hash
      - input: source('raw', 'calls')
        format: csv
        rows: |
          file_index,sample_label,chrom,position,ref,alt,filter,is_inherited,population_af,severity,consequence
          0,a,1,1,C,T,PASS,false,0.0199,,
          0,a,1,2,C,T,,,,,
          0,b,1,3,C,T,,,,,
          0,a,1,4,C,T,LowEVS,,,,
          0,a,1,5,C,T,,true,,,
          0,a,1,6,C,T,,,0.02,,
          0,a,1,7,C,T,,,,5,stop_retained_variant
          0,a,1,8,C,T,,,,6,synonymous_variant
          0,a,1,8,C,T,,,,2,missense_variant
          0,a,1,9,C,T,,,,9,intron_variant
          0,a,1,9,C,T,,,,6,synonymous_variant
    expect:
      rows:
        - {position: 1, fault: null}
        - {position: 2, fault: null}
        - {position: 3, fault: unlisted}
        - {position: 4, fault: failed}
        - {position: 5, fault: inherited}
        - {position: 6, fault: common}
        - {position: 7, fault: synonymous}
        - {position: 8, fault: null}
        - {position: 8, fault: repeated}
        - {position: 9, fault: synonymous}
        - {position: 9, fault: repeated}
