models:
  - name: screen_quality
    description: One row per replicate, and one per screen, of the read counts.
    columns:
      - name: level
        data_type: varchar
        description: Whether the row is about one `replicate` or a whole `screen`.
      - name: file
        data_type: varchar
        description: The count table, as the manifest names it.
      - name: screen
        data_type: varchar
        description: >-
          The screen's name, which is its line's unless the sheet or the samples' names tell
          screens apart.
      - name: model_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('models'), field: model_id}}}]
        description: '{{ doc("model_id") }}'
      - name: condition
        data_type: varchar
        description: The arm, as the sheet names it; NULL if it names none.
      - name: is_control_arm
        data_type: boolean
        description: >-
          Whether the arm is the line's control or its only one. No other arm gives gene effects,
          and other arms are judged by their number of reads alone.
      - name: replicate
        data_type: varchar
        description: The sample's name; NULL for a screen.
      - name: n_replicates
        data_type: integer
        description: >
          The number of a screen's replicates that pass. The screen's reads, share of zeros, Gini
          index and agreement are the means of those replicates.
      - name: reads_per_guide
        data_type: double
        description: Mean reads of a guide.
      - name: zero_share
        data_type: double
        description: Share of guides with no read, among those that the reference holds.
      - name: gini
        data_type: double
        description: Gini index of the log counts; 0 when all guides are equally common.
      - name: replicate_agreement
        data_type: double
        description: >-
          Pearson correlation of the genes' log fold changes with the mean of the screen's other
          passing replicates; NULL if there is none.
      - name: nnmd
        data_type: double
        description: >-
          Median of the essential controls less that of the nonessential ones, in median
          absolute deviations of the latter. More negative is better. NULL without a day 0.
      - name: control_auroc
        data_type: double
        description: >-
          Chance that an essential control is more depleted than a nonessential one.
      - name: closer_to
        data_type: varchar
        description: >-
          Another line that the replicate resembles more than any replicate of its own, as after
          a swap.
      - name: copy_number_correction
        data_type: varchar
        description: 'What corrected a passing screen: copy_number, positions or none.'
      - name: passes
        data_type: boolean
        description: Whether the replicate or screen passes quality control, and so is used.
      - name: reason
        data_type: varchar
        description: Why the replicate or screen fails quality control. NULL if it passes.
