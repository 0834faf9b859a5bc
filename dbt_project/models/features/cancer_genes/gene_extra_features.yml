models:
  - name: gene_extra_features
    description: One row per protein-coding gene and feature that only the `full` model has.
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: feature, description: '{{ doc("cancer_gene_feature") }}'}
      - {name: feature_group, description: '{{ doc("cancer_gene_feature_group") }}'}
      - {name: value, description: The value of a numeric feature.}
      - {name: category, description: The level of a categorical one.}
