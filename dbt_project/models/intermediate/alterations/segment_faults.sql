-- More overlap than this share of a sample's bases is not rounding, but a second profile.
{% set max_overlapped_share = 0.05 %}

-- What a tumour's baseline can be on each scale, from nearly haploid to highly polyploid.
with ranges (scale, lowest, highest) as (
    values
    ('log2_ratio', -0.75, 0.75),
    ('ratio', 0.6, 1.7),
    ('copies', 0.8, 12),
    ('log2_copies', -0.3, 3.6)
),

problems as (
    select
        scales.file,
        scales.sample_id,
        case
            when scales.overlapped_share > {{ max_overlapped_share }}
                then
                    format('the segments of sample "{}" overlap each other, ', scales.sample_id)
                    || 'as those of two tumours or two runs would. Keep one profile for each '
                    || 'sample, or name the column of samples with the option `sample`.'
            when scales.scale is null
                then
                    format('a typical value is {:.2f}, ', scales.baseline)
                    || 'which is neither a log ratio (near 0) nor a number of copies (2 or more). '
                    || 'Give the file the option `scale`: ratio, log2_copies or copies.'
            when scales.baseline not between ranges.lowest and ranges.highest
                then
                    format(
                        'its values are read as {}, but the median of sample "{}" is {:.2f}. ',
                        scales.scale, scales.sample_id, scales.baseline
                    )
                    || 'Give each scale a file of its own, with the option `scale`: log2_ratio, '
                    || 'ratio, copies or log2_copies.'
        end as problem
    from {{ ref('segment_scales') }} as scales
    left join ranges on scales.scale = ranges.scale
)

select
    file,
    arg_min(problem, sample_id) as problem
from problems
where problem is not null
group by file
