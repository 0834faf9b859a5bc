-- Draws the subtypes in two dimensions, by t-SNE.
{{ fit(
    'subtype_embedding',
    function='subtypes.study.embed_subtypes',
    needs='genomes',
    reads=[ref('samples'), ref('sample_axis'), ref('study_windows'), ref('coded_loads')],
    settings=[
        'seed',
        'genomes.classifiers',
        'genomes.max_dense_windows',
        'genomes.max_samples',
        'genomes.min_calls',
        'genomes.min_donors',
        'genomes.moments',
        'genomes.splits',
        'genomes.shingle_size',
        'genomes.*_shingles',
        'genomes.embedding_sectors',
        'genomes.top_windows',
    ],
) }}
