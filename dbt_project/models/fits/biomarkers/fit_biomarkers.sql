-- Tests the lines' features against their need for each gene.
{{ fit(
    'biomarkers',
    function='biomarkers.biomarkers.fit_biomarkers',
    needs='screens',
    reads=[
        ref('effect_profiles'),
        ref('model_axis'),
        ref('models'),
        ref('unused_lines'),
        ref('omics_profiles'),
        ref('context_profiles'),
        ref('related_partners'),
        ref('paralogs'),
        ref('gene_classes'),
        ref('quality_covariates'),
    ],
    settings=['screens.biomarker_*'],
) }}
