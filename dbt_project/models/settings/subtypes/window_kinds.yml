sources:
  - name: settings
    tables:
      - name: window_kinds
        description: One row, with the further kinds of window to study.
        columns:
          - name: window_kinds
            data_type: 'varchar[]'
            config: {meta: {key: settings.genomes.window_kinds}}
