models:
  - name: predictive_features
    description: >-
      One row per gene, model and top feature. A model that predicts nothing still has top features,
      so read them beside scores.predictability.
    data_tests:
      - grain: {arguments: {columns: [gene_id, model, rank]}}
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
      - name: rank
        data_type: integer
        description: 1 for the most important feature.
      - name: feature
        data_type: varchar
        description: The feature's name, such as "SOX10 expression" or "Skin lineage".
      - name: kind
        data_type: varchar
        description: expression, copy_number, mutation, lineage or confounder.
      - name: feature_gene_id
        data_type: varchar
        description: The gene that the feature measures; NULL for a lineage or confounder.
      - name: feature_symbol
        data_type: varchar
        description: The symbol of the gene that the feature measures.
      - name: importance
        data_type: double
        description: Share of the squared error removed by a model refitted on all lines, 0 to 1.
      - name: correlation
        data_type: double
        description: >-
          Pearson correlation of the feature, with gaps at its mean, and the gene's effect. Negative
          when lines with more of the feature depend more on the gene.
      - name: is_confounder
        data_type: boolean
        description: Whether the feature describes the screen and not the cell line's biology.
