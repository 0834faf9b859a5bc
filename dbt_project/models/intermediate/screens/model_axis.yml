models:
  - name: model_axis
    description: One row per screened line, with its position (from 0) in every profile.
