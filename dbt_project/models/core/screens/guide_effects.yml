models:
  - name: guide_effects
    description: One row per measured guide and cell line.
    columns:
      - {name: guide, description: The guide's sequence or name; joins to core.guide_map.}
      - {name: model_id, description: '{{ doc("model_id") }}'}
      - {name: lfc, description: Median log fold change of the line's replicates that pass QC.}
