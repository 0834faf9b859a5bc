sources:
  - name: settings
    tables:
      - name: label_rules
        description: One row, with the thresholds of the rules that label profiles good or bad.
        columns:
          - name: essential_effect
            data_type: float
            config: {meta: {key: settings.screens.essential_effect}}
          - name: suspect_unexpressed_lines
            data_type: integer
            config: {meta: {key: settings.screens.suspect_unexpressed_lines}}
          - name: suspect_score_consistency
            data_type: double
            config: {meta: {key: settings.screens.suspect_score_consistency}}
          - name: suspect_rnai_consistency
            data_type: double
            config: {meta: {key: settings.screens.suspect_rnai_consistency}}
          - name: rescue_nonessential_effect
            data_type: float
            config: {meta: {key: settings.screens.rescue_nonessential_effect}}
          - name: rescue_unique_guides
            data_type: integer
            config: {meta: {key: settings.screens.rescue_unique_guides}}
          - name: rescue_rnai_consistency
            data_type: double
            config: {meta: {key: settings.screens.rescue_rnai_consistency}}
          - name: rescue_related_pearson
            data_type: double
            config: {meta: {key: settings.screens.rescue_related_pearson}}
          - name: rescue_guide_consistency
            data_type: double
            config: {meta: {key: settings.screens.rescue_guide_consistency}}
