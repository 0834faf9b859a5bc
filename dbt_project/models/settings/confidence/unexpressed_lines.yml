sources:
  - name: settings
    tables:
      - name: unexpressed_lines
        description: One row, with when a gene's effect counts as appearing where it is unexpressed.
        columns:
          - name: unexpressed_below
            data_type: float
            config: {meta: {key: settings.screens.unexpressed_below}}
          - name: suspect_unexpressed_lines
            data_type: integer
            config: {meta: {key: settings.screens.suspect_unexpressed_lines}}
