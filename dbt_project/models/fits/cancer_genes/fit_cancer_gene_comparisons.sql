-- Compares known cancer genes with the others.
{{ fit(
    'cancer genes, comparisons',
    function='cancer_genes.findings.run_comparisons',
    needs='genes',
    reads=[
        ref('cancer_gene_classes'),
        ref('gene_features'),
        ref('ohnologs'),
        ref('gene_pathways'),
    ],
) }}
