-- Puts drug responses on one scale, and correlates each drug with each gene's effects.
{{ fit(
    'drugs',
    function='drugs.drugs.fit_drugs',
    needs='screens.drug_response',
    reads=[
        ref('effect_profiles'),
        ref('model_axis'),
        ref('models'),
        ref('unused_lines'),
        ref('assay_values'),
        ref('drug_assays'),
        ref('drug_targets'),
        source('raw', 'drug_files'),
    ],
    settings=['screens.drug_*', 'screens.min_shared_lines'],
) }}
