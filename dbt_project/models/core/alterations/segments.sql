{{ config(meta={'rows_from': ['matched_segments']}) }}

-- No copy at all would be minus infinity.
{% set lowest_log2_ratio = -5 %}

-- Each scale's value for two copies, which stands in where a sample has no baseline.
with scales (scale, is_logarithm, is_absolute, two_copies) as (
    values
    ('log2_ratio', true, false, 0),
    ('ratio', false, false, 1),
    ('copies', false, true, 2),
    ('log2_copies', true, true, 1)
),

levels as (
    select
        segments.*,
        scales.is_absolute,
        coalesce(samples.baseline, scales.two_copies) as own_baseline,
        if(scales.is_logarithm, pow(2, least(segments.value, 30)), greatest(segments.value, 0))
            as level,
        if(scales.is_logarithm, pow(2, least(own_baseline, 30)), own_baseline) as baseline_level
    from {{ ref('matched_segments') }} as segments
    inner join {{ ref('segment_scales') }} as samples on segments.sample_id = samples.sample_id
    inner join scales on samples.scale = scales.scale
    where segments.end_pos > segments.start_pos
)

select
    sample_id,
    chrom,
    start_pos,
    end_pos,
    n_markers,
    round(log2(greatest(level / nullif(baseline_level, 0), pow(2, {{ lowest_log2_ratio }}))), 4)
        as log2_ratio,
    if(is_absolute, level, null) as copies
from levels
order by sample_id, chrom, start_pos
