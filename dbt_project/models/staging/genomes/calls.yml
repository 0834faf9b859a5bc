models:
  - name: call_samples
    description: >
      One row per tumour of a mutations file, with the sample of the sheet that it is, if any.
      A file that does not name its tumour is matched by its path.
  - name: repeated_calls
    description: One row per hash that several usable rows of calls share.
  - name: judged_calls
    description: One row per row of raw.calls. Those without a `fault` are kept.
  - name: genomes_dropped
    description: One row per role and reason for which SQL leaves rows of the genomes section out.

unit_tests:
  - name: unnamed_tumours_are_matched_by_path
    model: call_samples
    given:
      - input: source('raw', 'samples')
        rows: [{sample_id: S1}, {sample_id: S10}, {sample_id: S1_relapse}, {sample_id: S2}]
      - input: source('raw', 'call_labels')
        format: csv
        rows: |
          file,file_index,sample_label,name,preference,is_named
          S10.vcf,0,TUMOR,TUMOR,0,false
          S1_relapse.snvs.vcf.gz,1,TUMOR,TUMOR,0,false
          S1/variants/somatic.vcf,2,TUMOR,TUMOR,0,false
          S11.vcf,3,TUMOR,TUMOR,0,false
          S1.vcf,4,S2,S2,0,true
          S1.vcf,4,S2,S1,1,true
          S1_vs_S2.vcf,5,TUMOR,TUMOR,0,false
    expect:
      rows:
        - {file_index: 0, sample_id: S10, rival_sample_id: null}
        - {file_index: 1, sample_id: S1_relapse, rival_sample_id: null}
        - {file_index: 2, sample_id: S1, rival_sample_id: null}
        - {file_index: 3, sample_id: null, rival_sample_id: null}
        - {file_index: 4, sample_id: S2, rival_sample_id: null}
        - {file_index: 5, sample_id: S1, rival_sample_id: S2}

  - name: each_filter_names_its_fault
    model: judged_calls
    given:
      - input: source('raw', 'genomes_filter_settings')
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
