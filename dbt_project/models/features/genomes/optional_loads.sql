{# Joining on bins of this size keeps the range join to a few candidates per call. #}
{% set bin_size = 25000 %}

with binned as (
    select
        *,
        unnest(generate_series(start_pos // {{ bin_size }}, (end_pos - 1) // {{ bin_size }})) as bin
    from {{ ref('optional_windows') }}
)

select
    binned.window_kind,
    {{ sector_code('mutations.sector') }} as sector_code,
    samples.sample_index,
    binned.column_index,
    count(*)::float as value,
    max(mutations.allele_fraction)::float as allele_fraction,
    max(list_position(['MODIFIER', 'LOW', 'MODERATE', 'HIGH'], mutations.impact))::float as impact
from {{ ref('mutations') }} as mutations
inner join binned
    on
        mutations.chrom = binned.chrom
        and (mutations.position - 1) // {{ bin_size }} = binned.bin
        and mutations.position > binned.start_pos
        and mutations.position <= binned.end_pos
inner join {{ ref('sample_axis') }} as samples on mutations.sample_id = samples.sample_id
group by all
