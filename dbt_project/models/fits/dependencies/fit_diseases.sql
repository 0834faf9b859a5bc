-- Tests each disease against the other lines.
{{ fit(
    'diseases',
    function='dependencies.comparisons.fit_diseases',
    needs='screens',
    reads=[
        ref('effect_profiles'),
        ref('model_axis'),
        ref('models'),
        ref('unused_lines'),
        ref('line_controls'),
    ],
    settings=['screens.lineage_min_lines'],
) }}
