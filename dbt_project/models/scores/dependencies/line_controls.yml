models:
  - name: line_controls
    description: >-
      One row per cell line of the primary dataset, with what its own control genes say of its
      screen.
    data_tests:
      - grain: {arguments: {columns: [model_id]}}
    columns:
      - name: model_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('models'), field: model_id}}}]
        description: '{{ doc("model_id") }}'
      - name: nonessential_median
        data_type: double
        description: The median effect of the nonessential control genes in the line.
      - name: nonessential_sd
        data_type: double
        description: >
          The robust standard deviation of the nonessential controls, which is the line's noise.
      - name: essential_median
        data_type: double
        description: >
          The median effect of the essential control genes in the line. NULL with fewer than ten.
      - name: essential_sd
        data_type: double
        description: The robust standard deviation of the essential controls.
      - name: separation
        data_type: double
        description: >
          The distance between the medians of the essential and the nonessential controls, in units
          of the line's noise.
      - name: dependency_cutoff
        data_type: double
        description: >
          The line depends on a gene whose effect is below this value. NULL if the line's controls
          cannot set one, and `reason` then says why.
      - name: is_used
        data_type: boolean
        description: >-
          False for a failed screen and for a copy of another line, which every analysis leaves
          out.
      - name: reason
        data_type: varchar
        description: Why the line has no cutoff and no probabilities. NULL if it has them.
