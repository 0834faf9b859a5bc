models:
  - name: screen_contrasts
    description: >-
      One row per gene, line, arm and day, with how the knockout fares in that arm against the
      line's control arm.
    data_tests:
      - unique: {arguments: {column_name: "concat_ws('|', gene_id, model_id, condition, days)"}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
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
      - name: difference
        data_type: float
        description: >-
          Log2 change of the gene's guides against the control arm, less what is usual for genes
          that grow alike there. Negative means that the knockout sensitises, and positive that it
          protects.
      - name: z
        data_type: float
        description: >-
          The evidence for the difference, as a standard normal score. Rank genes by it.
      - name: fdr
        data_type: double
        description: >-
          Benjamini and Hochberg's false discovery rate, over both directions of the contrast.
      - name: is_hit
        data_type: boolean
        description: >
          Whether the false discovery rate is at most the setting `hit_fdr`, 0.05 by default.
      - name: n_guides
        data_type: integer
        description: Guides that were measured in both arms.
      - name: n_supporting_guides
        data_type: integer
        description: >-
          Guides that move in the gene's direction by more than 1.645 standard deviations.
      - name: control_lfc
        data_type: float
        description: >-
          Log2 change of the gene's guides in the control arm since the plasmid or day 0; NULL
          without one. Strong losses are understated, because a tenth of the median count is added
          to both samples.
