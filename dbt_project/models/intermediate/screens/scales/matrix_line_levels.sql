with cells as (
    select
        dataset,
        is_essential,
        is_random,
        generate_subscripts(profile, 1) - 1 as position,
        unnest(profile) as value
    from {{ ref('matrix_samples') }}
),

by_line as (
    select
        dataset,
        position,
        count(value) as n_values,
        count(value) filter (where is_essential) as n_essentials,
        count(value) filter (where not is_essential) as n_nonessentials,
        median(value) filter (where is_random) as median_value,
        quantile_cont(value, [0.25, 0.5, 0.75]) filter (where is_essential) as essential,
        quantile_cont(value, [0.25, 0.5, 0.75]) filter (where not is_essential) as nonessential
    from cells
    group by dataset, position
),

levels as (
    select
        dataset,
        position,
        n_values > 0 as is_measured,
        least(n_essentials, n_nonessentials) >= {{ fewest_controls() }} as has_controls,
        median_value,
        if(has_controls, nonessential[2], null) as zero,
        zero - essential[2] as gap,
        -- Half the interquartile range is the median absolute deviation.
        (nonessential[3] - nonessential[1]) / 2 as noise,
        (essential[3] - essential[1]) / sqrt(n_essentials)
        + 2 * noise / sqrt(n_nonessentials) as gap_error
    from by_line
)

select
    *,
    median(zero) over one_dataset as usual_zero,
    median(gap) over one_dataset as usual_gap,
    coalesce(
        (gap / usual_gap not between 0.6 and 1 / 0.6 and abs(gap - usual_gap) > 3 * gap_error)
        or abs(zero - usual_zero) > greatest(0.25 * usual_gap, 3 * gap_error),
        false
    ) as is_odd
from levels
window one_dataset as (partition by dataset)
