sources:
  - name: scores
    tables:
      - name: sector_f1
        description: >-
          One row per sector, protocol, classifier, labelling, split and subtype: how well mutation
          loads in that part of the autosomes tell the subtype from the others.
        data_tests:
          - grain: {arguments: {columns: [sector, protocol, classifier, is_permuted, split, subtype]}}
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

      - name: subtype_splits
        description: >-
          One row per labelling, split and studied sample: the side that it falls on. All samples of
          a donor fall on one side.
        data_tests:
          - grain: {arguments: {columns: [is_permuted, split, sample_id]}}
        columns:
          - name: is_permuted
            data_type: boolean
            description: '{{ doc("is_permuted") }}'
          - name: split
            data_type: integer
            description: '{{ doc("split") }}'
          - name: sample_id
            data_type: varchar
            description: '{{ doc("sample_id") }}'
          - name: subtype
            data_type: varchar
            description: The subtype that models are shown, which is not the true one if permuted.
          - name: is_test
            data_type: boolean
            description: True on the test side, false on the training side.

models:
  - name: study_subtypes
    description: >-
      One row per subtype in the samples file: its size, and whether it is studied.
    data_tests:
      - grain: {arguments: {columns: [subtype]}}
    columns:
      - name: subtype
        description: '{{ doc("subtype") }}'
      - name: n_samples
        description: Samples with this subtype.
      - name: n_donors
        description: '{{ doc("subtype_donors") }}'
      - name: is_studied
        description: >-
          True if models are trained on it: it is among the manifest's `subtypes`, has enough
          donors, and is not the only such subtype.
      - name: has_advised_donors
        description: True with at least the 50 donors that the publication advises.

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

  - name: sector_summary
    description: >-
      One row per sector, protocol and classifier: F1 over all splits and subtypes, beside its
      permuted control.
    data_tests:
      - grain: {arguments: {columns: [sector, protocol, classifier]}}
    columns:
      - name: sector
        description: '{{ doc("study_sector") }}'
      - name: protocol
        description: '{{ doc("protocol") }}'
      - name: classifier
        description: '{{ doc("classifier") }}'
      - name: mean_f1
        description: Mean F1 with the true subtypes (macro-F1).
      - name: median_f1
        description: Median F1 with the true subtypes.
      - name: lower_quartile_f1
        description: Its lower quartile.
      - name: upper_quartile_f1
        description: Its upper quartile.
      - name: permuted_mean_f1
        description: Mean F1 with permuted subtypes.
      - name: permuted_median_f1
        description: Median F1 with permuted subtypes.
      - name: l1_distance
        description: >-
          The sum over subtypes of the absolute difference between true and permuted median F1, from
          0 to `n_subtypes`.
      - name: n_subtypes
        description: Subtypes studied. Chance F1 is about one over this.
      - name: min_donors
        description: Donors of the smallest subtype studied.
