-- Gene effects, replicate quality and hits from a lab's own read counts.
{{ fit(
    'read_counts',
    function='counts.read_counts.fit_read_counts',
    needs='screens.read_counts',
    reads=[
        ref('counted_guides'),
        ref('counted_samples'),
        ref('scale_controls'),
        ref('own_copy_numbers'),
        ref('public_profiles'),
        ref('model_axis'),
    ],
    settings=['screens.counts.*'],
) }}
