models:
  - name: gene_tests
    description: One row per tested subtype and gene mutated there. `scores.mutated_genes` describes the columns.
    columns:
      - {name: subtype, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: n_tested, data_type: integer}
      - {name: expected_mutated, data_type: double}
      - {name: p_recurrence, data_type: double}
      - {name: p_truncation, data_type: double}
      - {name: p_clustering, data_type: double}
      - {name: p_value, data_type: double}
      - {name: fdr, data_type: double}
