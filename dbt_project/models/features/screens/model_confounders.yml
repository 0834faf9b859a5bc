models:
  - name: model_confounders
    description: >-
      One row per line of the primary dataset and confounder that varies. A category is one 0 or 1
      confounder per level, such as growth_pattern=adherent.
