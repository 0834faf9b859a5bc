-- Reduces partners, pathways and GO terms to a few components.
{{ fit(
    'gene embeddings',
    function='cancer_genes.networks.embed_genes',
    needs='genes',
    reads=[ref('coding_genes'), ref('network_edges'), ref('gene_sets')],
) }}
