-- The studies that only settings turn on.
{{ fit(
    'optional_studies',
    function='subtypes.optional_studies.study_options',
    needs='genomes',
    reads=[ref('samples'), ref('sample_axis'), ref('optional_loads'), ref('gene_control_values')],
    settings=study_settings() + ['genomes.gene_controls', 'genomes.window_kinds'],
) }}
