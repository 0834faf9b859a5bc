-- Judges each line by its controls, and classes each gene.
{{ fit(
    'dependencies',
    function='dependencies.classes.fit_dependencies',
    needs='screens',
    reads=[
        ref('effect_profiles'),
        ref('context_profiles'),
        ref('model_axis'),
        ref('scale_controls'),
        ref('matrix_scales'),
    ],
    settings=[
        'screens.class_min_lines',
        'screens.dependency_threshold',
        'screens.essential_*',
        'screens.min_separation',
        'screens.selective_*',
    ],
) }}
