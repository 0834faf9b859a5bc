models:
  - name: sector_subtype_summary
    description: >-
      One row per sector, protocol, classifier and subtype: F1 over the splits.
    data_tests:
      - grain: {arguments: {columns: [sector, protocol, classifier, subtype]}}
    columns:
      - name: sector
        description: '{{ doc("study_sector") }}'
      - name: protocol
        description: '{{ doc("protocol") }}'
      - name: classifier
        description: '{{ doc("classifier") }}'
      - name: subtype
        description: '{{ doc("subtype") }}'
      - name: n_donors
        description: '{{ doc("subtype_donors") }}'
      - name: median_f1
        description: Median F1 with the true subtypes.
      - name: lower_quartile_f1
        description: Its lower quartile.
      - name: upper_quartile_f1
        description: Its upper quartile.
      - name: permuted_median_f1
        description: Median F1 with permuted subtypes.
