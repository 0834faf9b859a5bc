-- Tests which genes are mutated beyond chance.
{{ fit(
    'driver genes',
    function='drivers.driver_genes.run_drivers',
    needs='genomes',
    reads=[ref('gene_extents'), ref('donor_calls'), ref('cohort_samples'), ref('panel_genes')],
) }}
