-- Repeats the sector study on each chromosome.
{{ fit(
    'chromosome_study',
    function='subtypes.study.study_chromosomes',
    needs='genomes',
    reads=[ref('samples'), ref('sample_axis'), ref('study_windows'), ref('coded_loads')],
    settings=study_settings() + ['genomes.chromosome_sectors'],
) }}
