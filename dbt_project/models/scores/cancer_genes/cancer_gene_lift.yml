models:
  - name: cancer_gene_lift
    description: One row per model, evaluation and tenth of the genes by probability.
    data_tests: [{grain: {arguments: {columns: [model, evaluation, bin]}}}]
    columns:
      - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
      - {name: evaluation, data_type: varchar, description: '{{ doc("cancer_gene_evaluation") }}'}
      - name: bin
        data_type: integer
        description: "From 1, the lowest probabilities, to 10, the highest."
      - {name: n_genes, data_type: integer, description: The number of genes in the bin.}
      - {name: mean_probability, data_type: double, description: The mean probability of the bin's genes.}
      - {name: actual_rate, data_type: double, description: The share of the bin's genes that are cancer genes.}
      - name: lift
        data_type: double
        description: >
          The bin's share of cancer genes, divided by their share among all the genes judged.
