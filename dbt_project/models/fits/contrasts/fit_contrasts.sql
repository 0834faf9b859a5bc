-- Compares each arm of the read counts with its line's control arm.
{{ fit(
    'contrasts',
    function='contrasts.contrasts.fit_contrasts',
    needs='screens.read_counts',
    reads=[
        ref('counted_guides'),
        ref('counted_samples'),
        ref('scale_controls'),
        ref('screen_quality'),
    ],
    settings=['screens.counts.hit_fdr', 'screens.counts.min_reference_reads'],
) }}
