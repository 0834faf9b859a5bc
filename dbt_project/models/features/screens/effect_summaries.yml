models:
  - name: effect_summaries
    description: One row per screened gene, summarising its primary profile over the used lines.
