models:
  - name: contrasts
    description: One row per line, arm and day that was compared with a control arm.
    columns:
      - name: model_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('models'), field: model_id}}}]
        description: '{{ doc("model_id") }}'
      - name: condition
        data_type: varchar
        description: '{{ doc("condition") }}'
      - name: control
        data_type: varchar
        description: '{{ doc("control_arm") }}'
      - name: days
        data_type: double
        description: '{{ doc("contrast_days") }}'
      - name: n_replicates
        data_type: integer
        description: The arm's replicates that were used.
      - name: n_control_replicates
        data_type: integer
        description: The control arm's replicates that were used.
      - name: n_pairs
        data_type: integer
        description: >-
          Replicates that were compared with a partner of their own. The others were compared with
          the mean of the controls.
      - name: relative_growth
        data_type: double
        description: >-
          How far the essential controls fell in the arm, as a share of how far they fell in the
          control arm. It is below 1 if the treatment slows growth, and NULL if they did not fall.
      - name: replicate_agreement
        data_type: double
        description: >-
          Mean Pearson correlation between two replicates' differences, over all genes. It is near 0
          if few genes differ, and NULL for one replicate.
      - name: n_genes
        data_type: bigint
        description: Genes that were tested.
      - name: n_sensitising
        data_type: bigint
        description: Hits whose knockout does worse in the arm.
      - name: n_protecting
        data_type: bigint
        description: Hits whose knockout does better in the arm.
