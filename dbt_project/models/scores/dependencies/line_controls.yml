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
        description: Median effect of its nonessential genes.
      - name: nonessential_sd
        data_type: double
        description: Their robust standard deviation, which is the line's noise.
      - name: essential_median
        data_type: double
        description: Median effect of its essential genes; NULL with fewer than ten.
      - name: essential_sd
        data_type: double
        description: Their robust standard deviation.
      - name: separation
        data_type: double
        description: The distance between the two medians, in units of the noise.
      - name: dependency_cutoff
        data_type: double
        description: >-
          The line depends on a gene whose effect is below this; NULL if there is a reason.
      - name: is_used
        data_type: boolean
        description: >-
          False for a failed screen and for a copy of another line, which every analysis leaves
          out.
      - name: reason
        data_type: varchar
        description: Why the line has no cutoff and no probabilities; NULL if it has.
