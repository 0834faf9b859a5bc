-- Measures how far each profile is from a normal distribution.
{{ fit(
    'norm_lrt',
    function='dependencies.comparisons.fit_norm_lrt',
    needs='screens',
    reads=[ref('effect_profiles'), ref('model_axis'), ref('models'), ref('unused_lines')],
    settings=['screens.norm_lrt_*'],
) }}
