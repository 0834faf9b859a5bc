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
      - {name: pathway, data_type: varchar, description: Its name.}
      - {name: pathway_size, data_type: integer, description: Its protein-coding genes.}
      - {name: n_genes, data_type: integer, description: Those of the class.}
      - name: fold_enrichment
        data_type: double
        description: That number over the number expected by chance.
      - {name: p_value, data_type: double, description: From a one-sided hypergeometric test.}
      - {name: fdr, data_type: double, description: "Benjamini-Hochberg, over all pathways."}
