models:
  - name: predictability
    description: >-
      One row per screened gene and model that could be fitted, with how well the cell lines'
      features predict the gene's effect.
    data_tests:
      - grain: {arguments: {columns: [gene_id, model]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: model
        data_type: varchar
        description: >-
          full (all features), or related (the features of the gene and its partners, lineage and
          confounders).
      - name: pearson
        data_type: double
        description: Correlation of the profile with its pooled out-of-fold predictions.
      - name: top_feature
        data_type: varchar
        description: The most important feature, such as "BRAF hotspot mutation".
      - name: top_feature_importance
        data_type: double
        description: The share of the model's importance that the top feature holds, 0 to 1.
      - name: top_feature_confounder
        data_type: boolean
        description: Whether the top feature describes the screen and not the cell line's biology.
