models:
  - name: guide_effects
    description: One row per dataset, measured guide and cell line.
    columns:
      - name: guide
        data_type: varchar
        description: The guide's sequence or name; joins to core.guide_map.
      - {name: model_id, data_type: varchar, description: '{{ doc("model_id") }}'}
      - name: lfc
        data_type: float
        description: >-
          Median log fold change of the line's replicates that pass QC. From read counts, log2 of
          their weighted mean, with nonessential genes at 0.
      - name: dataset
        data_type: varchar
        description: >-
          primary; or own for read counts beside gene_effect, whose guides' genes are in
          scores.guide_efficacy.
