-- Refuses tumours of another genome build, and stores how to read a new one.
{{ fit(
    'genome build',
    function='genomes.contexts.check_build',
    needs='genomes',
    reads=[ref('mutations')],
    files=['genomes.mutations', 'genomes.reference'],
) }}
