-- Ranks each sector's windows.
{{ fit(
    'best_windows',
    function='subtypes.study.study_best_windows',
    needs='genomes',
    reads=[ref('samples'), ref('sample_axis'), ref('study_windows'), ref('coded_loads')],
    settings=study_settings() + ['genomes.top_windows'],
) }}
