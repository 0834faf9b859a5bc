models:
  - name: profile_accuracy
    description: One row per gene and predictive model, with its accuracy and top feature.
