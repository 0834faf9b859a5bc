{{ numbered_keys(ref('omics_measurements'), 'gene_id, kind') }}
