sources:
  - name: raw
    tables:
      - name: settings
        description: >-
          One row, with the settings that SQL applies. Each column's `key` is its place in the
          manifest. Thresholds on measurements are float like them, so that a value on a threshold
          is not rounded across it.
        config:
          meta:
            written_by: [flows.loading.describe_release]
        columns:
          - name: window_kinds
            data_type: 'varchar[]'
            config: {meta: {key: settings.genomes.window_kinds}}
          - name: gene_controls
            data_type: 'varchar[]'
            config: {meta: {key: settings.genomes.gene_controls}}
          - name: build
            data_type: varchar
            config: {meta: {key: genomes.build}}
          - name: window_size
            data_type: integer
            config: {meta: {key: settings.genomes.window_size}}
          - name: dependency_threshold
            data_type: float
            config: {meta: {key: settings.screens.dependency_threshold}}
          - name: suspect_expression
            data_type: float
            config: {meta: {key: settings.screens.suspect_expression}}
          - name: essential_effect
            data_type: float
            config: {meta: {key: settings.screens.essential_effect}}
          - name: rescue_nonessential_effect
            data_type: float
            config: {meta: {key: settings.screens.rescue_nonessential_effect}}
          - name: min_shared_lines
            data_type: integer
            config: {meta: {key: settings.screens.min_shared_lines}}
          - name: norm_lrt_min_lines
            data_type: integer
            config: {meta: {key: settings.screens.norm_lrt_min_lines}}
          - name: predictability_min_lines
            data_type: integer
            config: {meta: {key: settings.screens.predictability_min_lines}}
          - name: suspect_unexpressed_lines
            data_type: integer
            config: {meta: {key: settings.screens.suspect_unexpressed_lines}}
          - name: rescue_unique_guides
            data_type: integer
            config: {meta: {key: settings.screens.rescue_unique_guides}}
          - name: caution_min_bad_genes
            data_type: integer
            config: {meta: {key: settings.screens.caution_min_bad_genes}}
          - name: selective_min_lines
            data_type: integer
            config: {meta: {key: settings.screens.selective_min_lines}}
          - name: suspect_score_consistency
            data_type: double
            config: {meta: {key: settings.screens.suspect_score_consistency}}
          - name: suspect_rnai_consistency
            data_type: double
            config: {meta: {key: settings.screens.suspect_rnai_consistency}}
          - name: rescue_rnai_consistency
            data_type: double
            config: {meta: {key: settings.screens.rescue_rnai_consistency}}
          - name: rescue_related_pearson
            data_type: double
            config: {meta: {key: settings.screens.rescue_related_pearson}}
          - name: rescue_guide_consistency
            data_type: double
            config: {meta: {key: settings.screens.rescue_guide_consistency}}
          - name: caution_threshold
            data_type: double
            config: {meta: {key: settings.screens.caution_threshold}}
          - name: lineage_fdr
            data_type: double
            config: {meta: {key: settings.screens.lineage_fdr}}
          - name: lineage_min_difference
            data_type: double
            config: {meta: {key: settings.screens.lineage_min_difference}}
          - name: candidate_precision
            data_type: double
            config: {meta: {key: settings.genes.candidate_precision}}
          - name: max_candidates
            data_type: integer
            config: {meta: {key: settings.genes.max_candidates}}
          - name: max_population_af
            data_type: double
            config: {meta: {key: settings.genomes.max_population_af}}
          - name: min_probability
            data_type: double
            config: {meta: {key: settings.genomes.min_probability}}
          - name: unlike_any_rate
            data_type: double
            config: {meta: {key: settings.genomes.unlike_any_rate}}
          - name: driver_fdr
            data_type: double
            config: {meta: {key: settings.genomes.driver_fdr}}
          - name: subtypes
            data_type: 'varchar[]'
            config: {meta: {key: genomes.subtypes}}
