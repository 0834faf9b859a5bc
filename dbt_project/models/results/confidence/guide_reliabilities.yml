models:
  - name: guide_reliabilities
    description: One row per gene with two measured guides.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: guide_reliability, data_type: double}
      - {name: guide_reliability_se, data_type: double}
