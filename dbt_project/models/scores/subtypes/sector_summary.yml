models:
  - name: sector_summary
    description: >-
      One row per sector, protocol and classifier: F1 over all splits and subtypes, beside its
      permuted control.
    data_tests:
      - grain: {arguments: {columns: [sector, protocol, classifier]}}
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
      - name: mean_f1
        data_type: double
        description: Mean F1 with the true subtypes (macro-F1).
      - name: median_f1
        data_type: double
        description: Median F1 with the true subtypes.
      - name: lower_quartile_f1
        data_type: double
        description: The lower quartile of F1 with the true subtypes.
      - name: upper_quartile_f1
        data_type: double
        description: The upper quartile of F1 with the true subtypes.
      - name: permuted_mean_f1
        data_type: double
        description: Mean F1 with permuted subtypes.
      - name: permuted_median_f1
        data_type: double
        description: Median F1 with permuted subtypes.
      - name: l1_distance
        data_type: double
        description: >-
          The sum over subtypes of the absolute difference between true and permuted median F1, from
          0 to `n_subtypes`.
      - name: n_subtypes
        data_type: bigint
        description: Subtypes studied. Chance F1 is about one over this.
      - name: min_donors
        data_type: integer
        description: Donors of the smallest subtype studied.
