-- Tests how well each sector of the genome tells subtypes apart.
{{ fit(
    'sector_study',
    function='subtypes.study.study_sectors',
    needs='genomes',
    reads=[ref('samples'), ref('sample_axis'), ref('study_windows'), ref('coded_loads')],
    settings=study_settings(),
) }}
