sources:
  - name: settings
    tables:
      - name: failed_screen
        description: One row, with the NNMD above which a screen has failed.
        columns:
          - name: max_nnmd
            data_type: double
            config: {meta: {key: settings.screens.counts.max_nnmd}}
