models:
  - name: named_predictors
    description: One row per gene, predictive model and top feature, with its name in words.
