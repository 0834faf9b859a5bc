-- The publication's model of cancer genes.
{{ fit(
    'cancer genes, paper model',
    function='cancer_genes.models.run_paper',
    needs='genes',
    reads=[ref('cancer_gene_classes'), ref('gene_features')],
    settings=[
        'seed',
        'genes.deals',
        'genes.folds',
        'genes.holdout_share',
        'genes.leak_gini',
        'genes.min_screen_coverage',
        'genes.blend_size',
        'genes.early_stopping_rounds',
        'genes.learning_rates',
        'genes.max_depths',
        'genes.negatives_per_positive',
    ],
) }}
