-- Joining on equal bins of this many bases is several times faster than joining on ranges.
{% set bin_size = 4096 %}

with binned_sectors as (
    select
        *,
        unnest(range(start_pos // {{ bin_size }}, (end_pos - 1) // {{ bin_size }} + 1))::integer
            as bin
    from {{ ref('sectors') }}
)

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
inner join binned_sectors
    on
        calls.chrom = binned_sectors.chrom
        and (calls.position - 1) // {{ bin_size }} = binned_sectors.bin
        and calls.position > binned_sectors.start_pos
        and calls.position <= binned_sectors.end_pos
where calls.fault is null
