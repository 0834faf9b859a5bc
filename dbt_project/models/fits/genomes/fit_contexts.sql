-- Counts each sample's substitutions by their neighbouring bases.
{{ fit(
    'contexts',
    function='genomes.contexts.count_contexts',
    needs='genomes',
    reads=[ref('mutations'), ref('samples'), ref('chromosomes')],
    files=['genomes.reference'],
) }}
