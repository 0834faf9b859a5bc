-- Tests each list of hits for gene sets, against the genes that were screened.
{{ fit(
    'gene_sets',
    function='gene_sets.enrichment.fit_enrichment',
    needs='screens.read_counts',
    reads=[ref('hit_lists'), ref('gene_set_members'), ref('genes')],
    settings=['screens.gene_sets.*'],
) }}
