sources:
  - name: settings
    tables:
      - name: suspect_lines
        description: One row, with what counts as a dependent and as an unexpressed line.
        columns:
          - name: dependency_threshold
            data_type: float
            config: {meta: {key: settings.screens.dependency_threshold}}
          - name: suspect_expression
            data_type: float
            config: {meta: {key: settings.screens.suspect_expression}}
