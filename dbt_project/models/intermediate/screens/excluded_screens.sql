with statements as (
    select
        screen_id,
        'replicate' as said_of,
        {{ screen_exclusion('is_excluded', 'is_treated') }} as reason
    from {{ source('raw', 'replicates') }}
    where coalesce(lower(line_label), 'pdna') != 'pdna'
    union all
    select
        screen_id,
        'screen' as said_of,
        {{ screen_exclusion('not can_include', 'false') }} as reason
    from {{ source('raw', 'line_confounders') }}
),

verdicts as (
    -- One excluded replicate leaves the others in, but one treated replicate taints the effects.
    select
        screen_id,
        min(reason) as first_reason
    from statements
    where screen_id is not null
    group by screen_id, said_of
    having count(reason) = count(*) or first_reason = 'drug-treated screen'
)

select
    screen_id,
    min(first_reason) as reason
from verdicts
group by screen_id
