-- Trains and stores the per-sample model, and classifies every tumour.
{{ fit(
    'tumour_calls',
    function='subtypes.tumour_calls.call_tumours',
    needs='genomes',
    reads=[
        ref('sample_axis'),
        ref('gene_axis'),
        ref('coded_calls'),
        ref('samples'),
        ref('sample_contexts'),
        ref('sample_features'),
        ref('study_windows'),
    ],
    settings=['seed', 'genomes.*'],
) }}
