models:
  - name: clinical_samples
    description: One row per row of a clinical table and sample that it describes.
    columns:
      - {name: file, data_type: varchar}
      - {name: file_index, data_type: integer}
      - {name: line, data_type: bigint}
      - {name: name, data_type: varchar, description: The sample or donor that the row names.}
      - {name: age, data_type: double}
      - {name: sample_id, data_type: varchar, description: NULL if the row describes no sample.}
      - {name: is_of_sample, data_type: boolean, description: The row is of the sample and not of its donor.}

unit_tests:
  - name: a_clinical_row_finds_its_sample_its_donor_or_its_barcode
    model: clinical_samples
    given:
      - input: ref('listed_samples')
        format: csv
        rows: |
          sample_id,donor_id
          S1,D1
          S2,D1
          S3,
          TCGA-AA-0001-01A-11D,
          TCGA-AA-0001-06A-11D,
          TCGA-AA-0002,
      - input: source('raw', 'clinical_rows')
        format: csv
        rows: |
          file_index,line,sample_label,donor_label
          0,1,S1,D1
          0,2,S3,P3
          0,3,S9,D1
          0,4,TCGA.AA.0001.06,
          0,5,TCGA-AA-0002-11A,
          0,6,TCGA-AA-0002-01A,
          1,7,,D1
          1,8,,P3
          1,9,,TCGA-AA-0001
    expect:
      format: csv
      rows: |
        line,sample_id
        1,S1
        2,S3
        3,
        4,TCGA-AA-0001-06A-11D
        5,
        6,TCGA-AA-0002
        7,S1
        7,S2
        8,S3
        9,TCGA-AA-0001-01A-11D
        9,TCGA-AA-0001-06A-11D
