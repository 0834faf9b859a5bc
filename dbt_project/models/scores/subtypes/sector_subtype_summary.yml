models:
  - name: sector_subtype_summary
    description: >-
      One row per sector, protocol, classifier and subtype: F1 over the splits.
    data_tests:
      - grain: {arguments: {columns: [sector, protocol, classifier, subtype]}}
    columns:
      - name: sector
        data_type: varchar
        description: '{{ doc("study_sector") }}'
      - name: protocol
        data_type: varchar
        description: '{{ doc("protocol") }}'
      - name: classifier
        data_type: varchar
        description: '{{ doc("classifier") }}'
      - name: subtype
        data_type: varchar
        description: '{{ doc("subtype") }}'
      - name: n_donors
        data_type: integer
        description: '{{ doc("subtype_donors") }}'
      - name: median_f1
        data_type: double
        description: Median F1 with the true subtypes.
      - name: lower_quartile_f1
        data_type: double
        description: The lower quartile of F1 with the true subtypes.
      - name: upper_quartile_f1
        data_type: double
        description: The upper quartile of F1 with the true subtypes.
      - name: permuted_median_f1
        data_type: double
        description: Median F1 with permuted subtypes.
