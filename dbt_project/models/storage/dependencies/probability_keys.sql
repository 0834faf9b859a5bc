{{ numbered_keys(ref('dependency_profiles'), 'gene_id') }}
