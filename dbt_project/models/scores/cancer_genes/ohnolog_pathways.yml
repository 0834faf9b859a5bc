models:
  - name: ohnolog_pathways
    description: One row per ohnolog stringency, class of ohnologs and pathway that holds one of them. The background is the protein-coding genes in any pathway.
    data_tests: [{grain: {arguments: {columns: [stringency, gene_class, pathway_id]}}}]
    columns:
      - {name: stringency, data_type: varchar, description: The name of the ohnolog file in the manifest.}
      - name: gene_class
        data_type: varchar
        description: Either `cancer_ohnologs` or `non_cancer_ohnologs`.
      - {name: pathway_id, data_type: varchar, description: The pathway's identifier.}
      - {name: pathway, data_type: varchar, description: The pathway's name.}
      - {name: pathway_size, data_type: integer, description: The number of protein-coding genes in the pathway.}
      - {name: n_genes, data_type: integer, description: The pathway's genes that are of the class.}
      - name: fold_enrichment
        data_type: double
        description: The pathway's genes of the class, divided by the number expected by chance.
      - {name: p_value, data_type: double, description: The p-value of a one-sided hypergeometric test.}
      - {name: fdr, data_type: double, description: "The false discovery rate (Benjamini-Hochberg), over all pathways."}
