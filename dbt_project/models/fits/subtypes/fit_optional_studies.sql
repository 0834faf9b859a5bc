-- The studies that only settings turn on.
{{ fit(
    'optional_studies',
    function='subtypes.optional_studies.study_options',
    needs='genomes',
    reads=[ref('samples'), ref('sample_axis'), ref('optional_loads'), ref('gene_control_values')],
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
        'genomes.gene_controls',
        'genomes.window_kinds',
    ],
) }}
