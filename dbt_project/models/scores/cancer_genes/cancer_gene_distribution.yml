models:
  - name: cancer_gene_distribution
    description: One row per model, evaluation, class and band of probability 0.02 wide.
    data_tests: [{grain: {arguments: {columns: [model, evaluation, is_cancer_gene, bin_start]}}}]
    columns:
      - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
      - {name: evaluation, data_type: varchar, description: '{{ doc("cancer_gene_evaluation") }}'}
      - name: is_cancer_gene
        data_type: boolean
        description: Whether the row counts the cancer genes or the other genes.
      - {name: bin_start, data_type: double, description: The band's lower end.}
      - {name: bin_end, data_type: double, description: The band's upper end.}
      - {name: n_genes, data_type: integer, description: The number of genes in the bin.}
      - {name: share, data_type: double, description: The share of the class's genes that fall in the bin.}
