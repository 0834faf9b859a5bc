-- Predicts each profile from the lines' features.
{{ fit(
    'predictability',
    function='confidence.predictability.fit_predictability',
    needs='screens',
    reads=[
        ref('effect_profiles'),
        ref('model_axis'),
        ref('models'),
        ref('unused_lines'),
        ref('omics_profiles'),
        ref('context_profiles'),
        ref('related_partners'),
    ],
    settings=['seed', 'screens.predictability_*', 'screens.top_features'],
) }}
