{% set bin_size = 4096 %}

with binned_sectors as ({{ binned(ref('sectors'), bin_size) }})

select
    calls.sample_id,
    calls.chrom,
    calls.position,
    calls.ref,
    calls.alt,
    binned_sectors.sector,
    calls.allele_fraction,
    calls.impact
from {{ ref('judged_calls') }} as calls
inner join binned_sectors on {{ lies_in('calls', 'binned_sectors', bin_size) }}
where calls.fault is null
