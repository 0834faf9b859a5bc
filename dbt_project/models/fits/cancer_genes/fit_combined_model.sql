-- Adds the cohort's mutations to the full model.
{{ fit(
    'cancer genes, combined model',
    function='cancer_genes.models.run_combined',
    needs='genes',
    reads=[ref('cancer_gene_classes'), ref('cancer_gene_rehearsals'), ref('gene_tests')],
    settings=['seed', 'genes.deals', 'genes.folds', 'genes.holdout_share'],
) }}
