select
    mutations.sample_id,
    mutations.sector,
    mutations.chrom,
    (mutations.position - 1) // settings.window_size * settings.window_size as window_start,
    count(*)::integer as mutations
from {{ ref('mutations') }} as mutations
cross join {{ source('settings', 'window_size') }} as settings
group by all
