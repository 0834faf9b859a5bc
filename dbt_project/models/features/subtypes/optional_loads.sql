{% set bin_size = 25000 %}

with binned as ({{ binned(ref('optional_windows'), bin_size) }})

select
    binned.window_kind,
    {{ sector_code('mutations.sector') }} as sector_code,
    samples.sample_index,
    binned.column_index,
    count(*)::float as value,
    max(mutations.allele_fraction)::float as allele_fraction,
    max(list_position(['MODIFIER', 'LOW', 'MODERATE', 'HIGH'], mutations.impact))::float as impact
from {{ ref('mutations') }} as mutations
inner join binned on {{ lies_in('mutations', 'binned', bin_size) }}
inner join {{ ref('sample_axis') }} as samples on mutations.sample_id = samples.sample_id
group by all
