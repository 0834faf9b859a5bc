sources:
  - name: settings
    tables:
      - name: minimum_lines
        description: One row, with the fewest lines that each feature of confidence needs.
        columns:
          - name: min_shared_lines
            data_type: integer
            config: {meta: {key: settings.screens.min_shared_lines}}
          - name: norm_lrt_min_lines
            data_type: integer
            config: {meta: {key: settings.screens.norm_lrt_min_lines}}
          - name: predictability_min_lines
            data_type: integer
            config: {meta: {key: settings.screens.predictability_min_lines}}
