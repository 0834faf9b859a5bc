sources:
  - name: raw
    tables:
      - name: screens_confidence_settings
        description: >-
          One row, with the thresholds that SQL applies. Those compared with measurements are float
          like them, so that a value on a threshold is not rounded across it.
        columns:
          - {name: dependency_threshold, data_type: float}
          - {name: suspect_expression, data_type: float}
          - {name: essential_effect, data_type: float}
          - {name: rescue_nonessential_effect, data_type: float}
          - {name: min_shared_lines, data_type: integer}
          - {name: norm_lrt_min_lines, data_type: integer}
          - {name: predictability_min_lines, data_type: integer}
          - {name: suspect_unexpressed_lines, data_type: integer}
          - {name: rescue_unique_guides, data_type: integer}
          - {name: caution_min_bad_genes, data_type: integer}
          - {name: selective_min_lines, data_type: integer}
          - {name: suspect_score_consistency, data_type: double}
          - {name: suspect_rnai_consistency, data_type: double}
          - {name: rescue_rnai_consistency, data_type: double}
          - {name: rescue_related_pearson, data_type: double}
          - {name: rescue_guide_consistency, data_type: double}
          - {name: caution_threshold, data_type: double}
          - {name: essential_min_share, data_type: double}
          - {name: selective_min_share, data_type: double}
          - {name: lineage_fdr, data_type: double}
          - {name: lineage_min_difference, data_type: double}

  - name: results
    tables:
      - name: profile_pairs
        description: >-
          One row per pair of profiles of one gene. The guides are NULL when datasets are compared.
        columns:
          - {name: comparison, data_type: varchar}
          - {name: gene_id, data_type: varchar}
          - {name: guide_1, data_type: varchar}
          - {name: guide_2, data_type: varchar}
          - {name: n_models, data_type: integer}
          - {name: mean_se, data_type: double}
          - {name: mean_mean, data_type: double}
          - {name: max_mean, data_type: double}
          - {name: min_mean, data_type: double}
          - {name: var_se, data_type: double}
          - {name: var_mean, data_type: double}
          - {name: max_var, data_type: double}
          - {name: min_var, data_type: double}
          - {name: corr, data_type: double}
          - {name: spearman, data_type: double}
          - {name: centered_se, data_type: double}
          - {name: max_max, data_type: double}
          - {name: min_min, data_type: double}
          - {name: status_agreement, data_type: double}
          - {name: agreement, data_type: double}

      - name: skew_t_ratios
        description: One row per gene with a NormLRT.
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: norm_lrt, data_type: double}

      - name: profile_models
        description: One row per gene and predictive model.
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: model, data_type: varchar}
          - {name: pearson, data_type: double}

      - name: profile_predictors
        description: One row per gene, predictive model and top feature.
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: model, data_type: varchar}
          - {name: rank, data_type: integer}
          - {name: kind, data_type: varchar}
          - {name: source, data_type: varchar}
          - {name: feature_gene_id, data_type: varchar}
          - {name: importance, data_type: double}
          - {name: correlation, data_type: double}

      - name: confidence_scores
        description: One row per screened gene.
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: confidence, data_type: double}
          - {name: confidence_low, data_type: double}
          - {name: confidence_high, data_type: double}

      - name: lineage_tests
        description: One row per gene and tested lineage.
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: lineage, data_type: varchar}
          - {name: n_models, data_type: integer}
          - {name: n_dependent, data_type: integer}
          - {name: n_other_models, data_type: integer}
          - {name: n_other_dependent, data_type: integer}
          - {name: mean_effect, data_type: double}
          - {name: other_mean_effect, data_type: double}
          - {name: effect_size, data_type: double}
          - {name: p_value, data_type: double}
          - {name: fdr, data_type: double}

      - name: gene_correlates
        description: One row per gene and top correlate.
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: partner_id, data_type: varchar}
          - {name: rank, data_type: integer}
          - {name: n_models, data_type: integer}
          - {name: correlation, data_type: double}
          - {name: p_value, data_type: double}
