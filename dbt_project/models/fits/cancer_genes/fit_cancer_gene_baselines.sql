-- Scores genes by length, publications or degree alone.
{{ fit(
    'cancer genes, baselines',
    function='cancer_genes.models.run_baselines',
    needs='genes',
    reads=[
        ref('cancer_gene_classes'),
        ref('gene_study_bins'),
        ref('gene_features'),
        ref('centralities'),
    ],
    settings=['seed', 'genes.deals', 'genes.folds', 'genes.holdout_share'],
) }}
