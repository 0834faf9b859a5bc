models:
  - name: biomarker_tests
    description: One row per gene and kept test of a feature.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: rank, data_type: integer}
      - {name: family, data_type: varchar}
      - {name: kind, data_type: varchar}
      - {name: source, data_type: varchar}
      - {name: feature_gene_id, data_type: varchar}
      - {name: effect_size, data_type: double}
      - {name: correlation, data_type: double}
      - {name: n_models, data_type: integer}
      - {name: n_with, data_type: integer}
      - {name: p_value, data_type: double}
      - {name: fdr, data_type: double}
      - {name: is_supported, data_type: boolean}
