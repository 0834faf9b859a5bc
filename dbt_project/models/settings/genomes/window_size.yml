sources:
  - name: settings
    tables:
      - name: window_size
        description: One row, with the size of a window.
        columns:
          - name: window_size
            data_type: integer
            config: {meta: {key: settings.genomes.window_size}}
