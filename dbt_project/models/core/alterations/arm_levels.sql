{{ config(meta={'rows_from': ['segments']}) }}

-- Heterochromatin takes up to a third of some arms.
{% set min_covered_share = 0.4 %}

with pieces as (
    select
        segments.sample_id,
        arms.arm,
        segments.log2_ratio,
        greatest(segments.start_pos, arms.start_pos) as start_pos,
        least(segments.end_pos, arms.end_pos) as end_pos
    from {{ ref('segments') }} as segments
    inner join {{ ref('segment_scales') }} as scales on segments.sample_id = scales.sample_id
    inner join {{ ref('chromosome_arms') }} as arms on segments.chrom = arms.chrom
    where
        scales.baseline is not null
        and segments.start_pos < arms.end_pos
        and segments.end_pos > arms.start_pos
),

levels as ({{ median_by_length('pieces', 'sample_id, arm', 'log2_ratio') }})

select
    levels.sample_id,
    arms.chrom,
    levels.arm,
    levels.median as log2_ratio,
    case
        when levels.median >= {{ changed_log2_ratio() }} then 'gain'
        when levels.median <= -{{ changed_log2_ratio() }} then 'loss'
        else 'neutral'
    end as state
from levels
inner join {{ ref('chromosome_arms') }} as arms on levels.arm = arms.arm
where levels.n_bases >= {{ min_covered_share }} * (arms.end_pos - arms.start_pos)
order by levels.sample_id, arms.chrom::integer, levels.arm
