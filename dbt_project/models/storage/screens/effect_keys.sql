{{ numbered_keys(ref('effect_profiles'), 'gene_id, dataset') }}
