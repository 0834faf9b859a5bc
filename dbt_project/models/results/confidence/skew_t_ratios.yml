models:
  - name: skew_t_ratios
    description: One row per gene with a NormLRT.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: norm_lrt, data_type: double}
