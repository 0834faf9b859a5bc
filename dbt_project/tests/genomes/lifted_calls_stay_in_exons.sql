{% set bin_size = 4096 %}
{#- By chance, about 3 in 100 positions of the other build lie in an exon. -#}
{% set min_calls = 5 %}

-- Calls that were converted once already may still carry the label of their first build.
with exons as (
    select * from {{ ref('sectors') }}
    where sector = 'exonic'
),

bins as ({{ binned('exons', bin_size) }}),

places as (
    select
        file_index,
        chrom,
        unnest([unlifted_position, position]) as position,
        unnest([false, true]) as is_lifted
    from {{ source('raw', 'calls') }}
    where unlifted_position is not null and impact is distinct from 'MODIFIER'
),

counts as (
    select
        places.file_index,
        count(*) filter (where places.is_lifted) as n_calls,
        count(bins.bin) filter (where not places.is_lifted) as n_before,
        count(bins.bin) filter (where places.is_lifted) as n_after
    from places
    left join bins on {{ lies_in('places', 'bins', bin_size) }}
    group by places.file_index
)

select distinct
    labels.file,
    format(
        '{:,} of {:,} calls lie in exons before they are converted to the release''s build, but '
        || 'only {:,} afterwards. They seem to be of that build already. If so, say it with the '
        || 'file''s option `build`.',
        counts.n_before, counts.n_calls, counts.n_after
    ) as problem
from counts
inner join {{ source('raw', 'call_labels') }} as labels on counts.file_index = labels.file_index
where
    counts.n_before >= {{ min_calls }}
    and counts.n_before > counts.n_calls / 2
    and counts.n_after < counts.n_before / 2
