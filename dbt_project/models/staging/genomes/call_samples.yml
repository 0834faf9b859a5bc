models:
  - name: call_samples
    description: >
      One row per tumour of a mutations file, with the sample of the sheet that it is, if any.
      A file that does not name its tumour is matched by its path.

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
