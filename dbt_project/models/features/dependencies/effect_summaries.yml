models:
  - name: effect_summaries
    description: One row per screened gene, summarising its primary profile over the used lines.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: n_models, data_type: bigint}
      - {name: mean_effect, data_type: double}
      - {name: sd_effect, data_type: double}
      - {name: min_effect, data_type: float}
      - {name: median_effect, data_type: float}
      - {name: p90_effect, data_type: float}
      - {name: max_effect, data_type: float}
