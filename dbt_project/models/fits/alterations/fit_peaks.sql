-- Finds the short stretches that are gained or lost more often than by chance.
{{ fit(
    'copy-number peaks',
    function='alterations.peaks.search_peaks',
    needs='genomes.copy_number',
    reads=[ref('peak_samples'), ref('peak_segments'), ref('chromosome_arms')],
    settings=['genomes.peak_fdr'],
) }}
