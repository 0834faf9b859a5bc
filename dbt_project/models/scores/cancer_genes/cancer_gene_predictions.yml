models:
  - name: cancer_gene_predictions
    description: One row per model and protein-coding gene, with its out-of-fold probability.
    data_tests: [{grain: {arguments: {columns: [model, gene_id]}}}]
    columns:
      - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - {name: fold, data_type: integer, description: '{{ doc("cancer_gene_fold") }}'}
      - {name: probability, data_type: double, description: The probability that it is a cancer gene.}
