-- Scores how far each profile can be trusted.
{{ fit(
    'confidence',
    function='confidence.confidence.fit_confidence',
    needs='screens',
    reads=[ref('confidence_features'), ref('training_labels')],
    settings=[
        'seed',
        'screens.caution_*',
        'screens.interval_*',
        'screens.*prior_sd',
        'screens.unexpressed_total_weight',
    ],
) }}
