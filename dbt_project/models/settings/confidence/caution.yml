sources:
  - name: settings
    tables:
      - name: caution
        description: One row, with when a gene gets a caution.
        columns:
          - name: caution_threshold
            data_type: double
            config: {meta: {key: settings.screens.caution_threshold}}
          - name: caution_min_bad_genes
            data_type: integer
            config: {meta: {key: settings.screens.caution_min_bad_genes}}
