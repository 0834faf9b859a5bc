models:
  - name: site_tests
    description: One row per tested subtype and site of three donors or more. `scores.hotspots` describes the columns.
    columns:
      - {name: subtype, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: site, data_type: integer}
      - {name: expected_mutated, data_type: double}
      - {name: p_value, data_type: double}
      - {name: fdr, data_type: double}
