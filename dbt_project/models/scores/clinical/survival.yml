models:
  - name: survival
    description: >
      One row per subtype, survival endpoint and driver. The tests of `all` are stratified by
      subtype.
    data_tests: [{grain: {arguments: {columns: [subtype, endpoint, gene_id]}}}]
    columns:
      - {name: subtype, data_type: varchar, description: '{{ doc("cohort") }}'}
      - name: endpoint
        data_type: varchar
        description: The endpoint of `outcomes`, such as `OS` for overall survival.
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: n_donors
        data_type: bigint
        description: >
          The donors in the test. They have an outcome, were profiled for the gene and, if the test
          is adjusted, have an age.
      - name: n_altered
        data_type: bigint
        description: The donors in the test in whom the gene is altered.
      - name: n_events
        data_type: bigint
        description: >
          The events among all donors in the test. NULL if either side has under 10 donors.
      - name: n_altered_events
        data_type: bigint
        description: The events among the altered donors. NULL if either side has under 10 donors.
      - name: hazard_ratio
        data_type: double
        description: >
          The altered donors' hazard over that of the others, by Cox regression. Above 1, altered
          donors do worse.
      - name: hazard_ratio_low
        data_type: double
        description: The lower end of the hazard ratio's 95% confidence interval.
      - name: hazard_ratio_high
        data_type: double
        description: The upper end of the hazard ratio's 95% confidence interval.
      - name: is_age_adjusted
        data_type: boolean
        description: Whether the regression allows for age.
      - name: p_value
        data_type: double
        description: The larger of the regression's likelihood-ratio and Wald p-values for the gene.
      - name: logrank_p_value
        data_type: double
        description: >
          The p-value of the log-rank test of the same donors, which does not allow for age.
      - name: fdr
        data_type: double
        description: The false discovery rate over all tests of this table.
      - name: reason
        data_type: varchar
        description: Why there is no hazard ratio. NULL if there is one.
