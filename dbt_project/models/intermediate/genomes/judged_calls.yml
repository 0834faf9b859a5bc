models:
  - name: judged_calls
    description: >
      One row per row of raw.calls. Those without a `fault` are kept, and those that fail only for
      being silent have the fault `synonymous`. `gene_label` and `protein_change` belong to
      `consequence`, and are NULL outside the coding sequence.

unit_tests:
  - name: each_filter_names_its_fault
    model: judged_calls
    given:
      - input: source('settings', 'population_af')
        rows: [{max_population_af: 0.02}]
      - input: ref('call_samples')
        rows: [{file_index: 0, sample_label: a, sample_id: a}, {file_index: 0, sample_label: b}]
      - input: ref('indel_shifts')
        rows: [{chrom: '1', position: 13, ref: A, alt: '-', left_position: 12}]
      - input: ref('doublet_parts')
        rows: [{sample_id: a, chrom: '1', position: 14, ref: C, alt: T}]
      - input: ref('repeated_calls')
        format: sql
        rows: select hash('a', '1', unnest([8, 9, 10, 11]), 'C', 'T') as call_hash
      - input: source('raw', 'calls')
        format: csv
        rows: |
          file_index,sample_label,chrom,position,ref,alt,filter,fault,population_af,severity,consequence
          0,a,1,1,C,T,PASS,,0.0199,,
          0,a,1,2,C,T,,,,,
          0,b,1,3,C,T,,,,,
          0,a,1,4,C,T,LowEVS,failed,,,
          0,a,1,5,C,T,,inherited,,,
          0,a,1,6,C,T,,,0.02,,
          0,a,1,7,C,T,,,,5,stop_retained_variant
          0,a,1,8,C,T,,,,6,synonymous_variant
          0,a,1,8,C,T,,,,2,missense_variant
          0,a,1,9,C,T,,,,9,intron_variant
          0,a,1,9,C,T,,,,6,synonymous_variant
          0,a,1,10,C,T,,,,,
          0,a,1,10,C,T,germline,failed,,,
          0,a,1,11,C,T,PASS,,,,
          0,a,1,11,C,T,LowEVS,failed,0.5,,
          0,a,1,13,A,-,,,,,
          0,a,1,14,C,T,,,,,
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
        - {position: 10, fault: rejected}
        - {position: 10, fault: failed}
        - {position: 11, fault: null}
        - {position: 11, fault: failed}
        - {position: 12, fault: null}
        - {position: 14, fault: repeated}
