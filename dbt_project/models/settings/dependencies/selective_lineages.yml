sources:
  - name: settings
    tables:
      - name: selective_lineages
        description: One row, with what makes a gene selective for a lineage.
        columns:
          - name: selective_min_lines
            data_type: integer
            config: {meta: {key: settings.screens.selective_min_lines}}
          - name: lineage_fdr
            data_type: double
            config: {meta: {key: settings.screens.lineage_fdr}}
          - name: lineage_min_difference
            data_type: double
            config: {meta: {key: settings.screens.lineage_min_difference}}
