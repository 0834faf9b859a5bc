-- Measures each gene's place in each network.
{{ fit(
    'centralities',
    function='cancer_genes.networks.measure_centralities',
    needs='genes',
    reads=[ref('network_edges')],
) }}
