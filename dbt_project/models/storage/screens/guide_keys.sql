{{ numbered_keys(ref('all_guide_profiles'), 'guide, dataset') }}
