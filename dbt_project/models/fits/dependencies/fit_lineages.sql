-- Tests each lineage against the other lines.
{{ fit(
    'lineages',
    function='dependencies.comparisons.fit_lineages',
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
