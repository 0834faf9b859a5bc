models:
  - name: cancer_gene_feature_comparisons
    description: "One row per class of known genes and feature, against all other protein-coding genes. Each level of a categorical feature is a 0/1 feature, `source: name = level`."
    data_tests: [{grain: {arguments: {columns: [gene_class, feature]}}}]
    columns:
      - {name: gene_class, data_type: varchar, description: '{{ doc("cancer_gene_class") }}'}
      - {name: feature, data_type: varchar, description: '{{ doc("cancer_gene_feature") }}'}
      - {name: feature_group, data_type: varchar, description: '{{ doc("cancer_gene_feature_group") }}'}
      - {name: n_genes, data_type: integer, description: Genes of the class that have a value.}
      - {name: n_others, data_type: integer, description: Other genes that have a value.}
      - {name: mean, data_type: double, description: The mean in the class.}
      - {name: mean_of_others, data_type: double, description: The mean in the others.}
      - {name: median, data_type: double, description: The median in the class.}
      - {name: median_of_others, data_type: double, description: The median in the others.}
      - name: auroc
        data_type: double
        description: The chance that a gene of the class has a higher value than another gene.
      - {name: p_value, data_type: double, description: The p-value of a two-sided Mann-Whitney test.}
      - name: fdr
        data_type: double
        description: "The false discovery rate (Benjamini-Hochberg), over the class's features."
