models:
  - name: best_chromosomes
    description: >-
      One row per sector and subtype: its best chromosome, beside the permuted control's best. Both
      are maxima over test scores, so only their difference means anything.
    data_tests:
      - grain: {arguments: {columns: [sector, subtype]}}
    columns:
      - name: sector
        data_type: varchar
        description: '{{ doc("study_sector") }}'
      - name: subtype
        data_type: varchar
        description: '{{ doc("subtype") }}'
      - name: n_donors
        data_type: integer
        description: '{{ doc("subtype_donors") }}'
      - name: chrom
        data_type: varchar
        description: >-
          The chromosome with the highest median F1 over splits; the lowest number on a tie.
      - name: median_f1
        data_type: double
        description: The best chromosome's median F1 over the splits.
      - name: permuted_chrom
        data_type: varchar
        description: The chromosome with the highest median F1 under permuted subtypes.
      - name: permuted_median_f1
        data_type: double
        description: >
          The best chromosome's median F1 with permuted subtypes. It shows what picking the best
          gives by chance.

unit_tests:
  - name: each_labelling_takes_its_own_best_chromosome
    model: best_chromosomes
    given:
      - input: ref('chromosome_f1')
        format: csv
        rows: |
          sector,subtype,is_permuted,chrom,split,f1
          dark,A,false,10,1,0.75
          dark,A,false,2,1,1
          dark,A,false,2,2,0.5
          dark,A,true,2,1,0.125
          dark,A,true,10,1,0.25
    expect:
      rows: [{chrom: '2', median_f1: 0.75, permuted_chrom: '10', permuted_median_f1: 0.25}]
