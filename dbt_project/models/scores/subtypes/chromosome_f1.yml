models:
  - name: chromosome_f1
    description: >-
      One row per sector, autosome with a mutation in it, labelling, split and subtype: F1 of a
      linear SVM on the shingles of that chromosome alone. It measures signal, not accuracy on a
      patient. `settings.genomes.chromosome_sectors` names the sectors.
    data_tests:
      - grain: {arguments: {columns: [sector, chrom, is_permuted, split, subtype]}}
    columns:
      - name: sector
        data_type: varchar
        description: '{{ doc("study_sector") }}'
      - name: chrom
        data_type: varchar
        description: '{{ doc("chrom") }}'
      - name: is_permuted
        data_type: boolean
        description: '{{ doc("is_permuted") }}'
      - name: split
        data_type: integer
        description: '{{ doc("split") }}'
      - name: subtype
        data_type: varchar
        description: '{{ doc("subtype") }}'
      - name: f1
        data_type: double
        description: '{{ doc("f1") }}'
      - name: n_donors
        data_type: integer
        description: '{{ doc("subtype_donors") }}'
