with scales as (
    select
        verdicts.role,
        levels.dataset,
        levels.position,
        levels.is_measured,
        verdicts.treatment,
        if(verdicts.stated = 'reversed', -1, 1) as direction,
        -- One scale for all adds no noise, so a line gets its own only where it needs one.
        verdicts.is_effect and levels.has_controls and (verdicts.is_uneven or levels.is_odd)
            as is_own,
        case
            when is_own then levels.zero
            when verdicts.has_controls and verdicts.is_effect and not verdicts.is_level
                then verdicts.zero
            else 0
        end as own_zero,
        case
            when not verdicts.is_effect then levels.median_value
            -- Stretching a line that fails the bar for a screen would only enlarge its noise.
            when is_own then if(-levels.gap < bar.max_nnmd * levels.noise, levels.gap, null)
            when verdicts.has_controls and not verdicts.is_level then verdicts.gap
            else 1
        end as own_unit
    from {{ ref('matrix_line_levels') }} as levels
    inner join {{ ref('matrix_verdicts') }} as verdicts on levels.dataset = verdicts.dataset
    cross join {{ source('settings', 'failed_screen') }} as bar
    where verdicts.treatment != 'kept'
)

select
    scales.role,
    scales.dataset,
    scales.position,
    lines.model_id,
    scales.treatment,
    scales.is_measured and scales.treatment not in ('log2(x + 1)', '2^x') as is_linear,
    scales.direction * scales.own_zero as zero_point,
    case when scales.own_unit > 0 then scales.direction * scales.own_unit end as unit
from scales
inner join {{ ref('screen_lines') }} as lines on scales.position = lines.position
