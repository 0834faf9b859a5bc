-- Tests confidence against each dataset that it was made without.
{{ fit(
    'confidence_validation',
    function='confidence.confidence.validate_confidence',
    needs='screens',
    reads=[
        ref('confidence_features'),
        ref('training_labels'),
        ref('effect_profiles'),
        ref('model_axis'),
        ref('models'),
        ref('unused_lines'),
        ref('fired_rules'),
        ref('effect_summaries'),
    ],
    settings=[
        'seed',
        'screens.interval_*',
        'screens.*prior_sd',
        'screens.unexpressed_total_weight',
    ],
) }}
