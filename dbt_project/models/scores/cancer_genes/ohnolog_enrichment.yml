models:
  - name: ohnolog_enrichment
    description: One row per ohnolog stringency and class of known genes.
    data_tests: [{grain: {arguments: {columns: [stringency, gene_class]}}}]
    columns:
      - {name: stringency, data_type: varchar, description: The name of the ohnolog file in the manifest.}
      - {name: gene_class, data_type: varchar, description: '{{ doc("cancer_gene_class") }}'}
      - {name: n_genes, data_type: integer, description: The genes of the class.}
      - {name: n_ohnologs, data_type: integer, description: The genes of the class that are ohnologs.}
      - {name: share, data_type: double, description: The share of the class that are ohnologs.}
      - name: share_of_all
        data_type: double
        description: The share of all protein-coding genes that are ohnologs.
      - name: odds_ratio
        data_type: double
        description: >
          The odds of being an ohnolog in the class, divided by the odds in all other genes. NULL if
          infinite.
      - {name: p_value, data_type: double, description: The p-value of a two-sided Fisher's exact test.}
