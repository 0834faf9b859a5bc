-- Draws the subtypes in two dimensions, by t-SNE.
{{ fit(
    'subtype_embedding',
    function='subtypes.study.embed_subtypes',
    needs='genomes',
    reads=[ref('samples'), ref('sample_axis'), ref('study_windows'), ref('coded_loads')],
    settings=study_settings() + ['genomes.embedding_sectors', 'genomes.top_windows'],
) }}
