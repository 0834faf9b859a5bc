-- Tests how well each sector of the genome tells subtypes apart.
{{ fit(
    'sector_study',
    function='subtypes.study.study_sectors',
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
    ],
) }}
