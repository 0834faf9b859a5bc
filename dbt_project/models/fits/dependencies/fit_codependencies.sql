-- Finds each gene's strongest correlates.
{{ fit(
    'codependencies',
    function='dependencies.comparisons.fit_codependencies',
    needs='screens',
    reads=[ref('effect_profiles'), ref('model_axis'), ref('models'), ref('unused_lines')],
    settings=['screens.min_shared_lines', 'screens.top_codependencies'],
) }}
