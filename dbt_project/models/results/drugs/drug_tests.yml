models:
  - name: drug_tests
    description: >-
      One row per drug and kept gene.
    columns:
      - {name: drug, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: rank, data_type: integer}
      - {name: correlation, data_type: double}
      - {name: n_models, data_type: integer}
      - {name: p_value, data_type: double}
      - {name: fdr, data_type: double}
      - {name: is_target, data_type: boolean}
      - {name: is_supported, data_type: boolean}
