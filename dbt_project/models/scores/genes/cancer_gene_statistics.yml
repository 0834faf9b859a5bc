sources:
  - name: scores
    tables:
      - name: cancer_gene_feature_comparisons
        description: "One row per class of known genes and feature, against all other protein-coding genes. Each level of a categorical feature is a 0/1 feature, `source: name = level`."
        data_tests: [{grain: {arguments: {columns: [gene_class, feature]}}}]
        columns:
          - {name: gene_class, data_type: varchar, description: '{{ doc("cancer_gene_class") }}'}
          - {name: feature, data_type: varchar, description: '{{ doc("cancer_gene_feature") }}'}
          - {name: feature_group, data_type: varchar, description: '{{ doc("cancer_gene_feature_group") }}'}
          - {name: n_genes, data_type: integer, description: Genes of the class that have a value.}
          - {name: n_others, data_type: integer, description: Other genes that have one.}
          - {name: mean, data_type: double, description: The mean in the class.}
          - {name: mean_of_others, data_type: double, description: The mean in the others.}
          - {name: median, data_type: double, description: The median in the class.}
          - {name: median_of_others, data_type: double, description: The median in the others.}
          - name: auroc
            data_type: double
            description: The chance that a gene of the class has a higher value than another gene.
          - {name: p_value, data_type: double, description: From a two-sided Mann-Whitney test.}
          - {name: fdr, data_type: double, description: "Benjamini-Hochberg, over the class's features."}
      - name: ohnolog_enrichment
        description: One row per ohnolog stringency and class of known genes.
        data_tests: [{grain: {arguments: {columns: [stringency, gene_class]}}}]
        columns:
          - {name: stringency, data_type: varchar, description: The name of the ohnolog file in the manifest.}
          - {name: gene_class, data_type: varchar, description: '{{ doc("cancer_gene_class") }}'}
          - {name: n_genes, data_type: integer, description: The genes of the class.}
          - {name: n_ohnologs, data_type: integer, description: The ohnologs among them.}
          - {name: share, data_type: double, description: The share of the class that are ohnologs.}
          - name: share_of_all
            data_type: double
            description: The share of all protein-coding genes that are.
          - name: odds_ratio
            data_type: double
            description: The class against all other genes. NULL if infinite.
          - {name: p_value, data_type: double, description: From a two-sided Fisher's exact test.}
      - name: ohnolog_pathways
        description: One row per ohnolog stringency, class of ohnologs and pathway that holds one of them. The background is the protein-coding genes in any pathway.
        data_tests: [{grain: {arguments: {columns: [stringency, gene_class, pathway_id]}}}]
        columns:
          - {name: stringency, data_type: varchar, description: The name of the ohnolog file in the manifest.}
          - name: gene_class
            data_type: varchar
            description: Either `cancer_ohnologs` or `non_cancer_ohnologs`.
          - {name: pathway_id, data_type: varchar, description: The pathway's identifier.}
          - {name: pathway, data_type: varchar, description: Its name.}
          - {name: pathway_size, data_type: integer, description: Its protein-coding genes.}
          - {name: n_genes, data_type: integer, description: Those of the class.}
          - name: fold_enrichment
            data_type: double
            description: That number over the number expected by chance.
          - {name: p_value, data_type: double, description: From a one-sided hypergeometric test.}
          - {name: fdr, data_type: double, description: "Benjamini-Hochberg, over all pathways."}
