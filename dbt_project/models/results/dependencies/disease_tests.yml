models:
  - name: disease_tests
    description: One row per gene and tested disease.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: disease, data_type: varchar}
      - {name: n_models, data_type: integer}
      - {name: n_dependent, data_type: integer}
      - {name: n_other_models, data_type: integer}
      - {name: n_other_dependent, data_type: integer}
      - {name: mean_effect, data_type: double}
      - {name: other_mean_effect, data_type: double}
      - {name: effect_size, data_type: double}
      - {name: p_value, data_type: double}
      - {name: fdr, data_type: double}
