-- Measures how well guides and datasets agree on each gene.
{{ fit(
    'consistency',
    function='confidence.consistency.fit_consistency',
    needs='screens',
    reads=[
        ref('effect_profiles'),
        ref('model_axis'),
        ref('models'),
        ref('unused_lines'),
        ref('guide_profiles'),
        ref('sibling_guides'),
    ],
    settings=[
        'seed',
        'screens.consistency_*',
        'screens.dependency_threshold',
        'screens.min_shared_lines',
    ],
) }}
