sources:
  - name: settings
    tables:
      - name: selective_genes
        description: One row, with what moves a gene into or out of the class `selective`.
        columns:
          - name: selective_min_lines
            data_type: integer
            config: {meta: {key: settings.screens.selective_min_lines}}
          - name: selective_min_share
            data_type: double
            config: {meta: {key: settings.screens.selective_min_share}}
          - name: selective_min_correlation
            data_type: double
            config: {meta: {key: settings.screens.selective_min_correlation}}
          - name: selective_min_screened
            data_type: integer
            config: {meta: {key: settings.screens.selective_min_screened}}
