-- The model of cancer genes that uses every feature.
{{ fit(
    'cancer genes, full model',
    function='cancer_genes.models.run_full',
    needs='genes',
    reads=[
        ref('cancer_gene_classes'),
        ref('gene_features'),
        ref('gene_extra_features'),
        ref('gene_embeddings'),
        ref('coding_genes'),
        ref('network_edges'),
        ref('gene_sets'),
    ],
    settings=[
        'seed',
        'genes.deals',
        'genes.folds',
        'genes.holdout_share',
        'genes.leak_gini',
        'genes.min_screen_coverage',
        'genes.top_contributions',
    ],
) }}
