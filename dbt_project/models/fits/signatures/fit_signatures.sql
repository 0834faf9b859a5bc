-- Gathers each tumour's counts of contexts, and fits the signatures to them.
{{ fit(
    'signatures',
    function='signatures.exposures.fit_signatures',
    needs=['genomes.signatures', 'genomes.contexts'],
    reads=[
        ref('samples'),
        ref('mutations'),
        ref('chromosomes'),
        ref('spectrum_calls'),
        ref('sample_features'),
        source('raw', 'context_counts'),
        source('raw', 'signature_profiles'),
        source('raw', 'signature_lists'),
    ],
    settings=['seed'],
    files=['genomes.reference'],
) }}
