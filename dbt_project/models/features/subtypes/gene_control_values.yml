models:
  - name: gene_control_values
    description: >-
      One row per control that is asked for, sample, and gene or allele with a value above 0.
