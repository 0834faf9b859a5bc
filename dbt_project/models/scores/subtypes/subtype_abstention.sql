with settings as (
    select * from {{ source('settings', 'abstention') }}
),

-- One threshold moves at a time, and the other stays as the release has it.
rules as (
    select distinct
        'min_probability' as varied,
        unnest([0, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, min_probability]) as threshold
    from settings
    union all
    select distinct
        'unlike_any_rate' as varied,
        unnest([0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, unlike_any_rate]) as threshold
    from settings
),

outcomes as (
    select
        rules.varied,
        rules.threshold,
        calls.model,
        rules.threshold = if(
            rules.varied = 'min_probability', settings.min_probability, settings.unlike_any_rate
        ) as is_chosen,
        calls.likeliest = calls.subtype as is_right,
        calls.is_eligible
        and calls.probability
        >= if(rules.varied = 'min_probability', rules.threshold, settings.min_probability)
        and calls.typicality
        > if(rules.varied = 'unlike_any_rate', rules.threshold, settings.unlike_any_rate)
            as is_called
    from {{ ref('holdout_calls') }} as calls
    cross join rules
    cross join settings
    where calls.model in ('full', 'left_out')
)

select
    varied,
    threshold,
    is_chosen,
    avg(is_called::integer) filter (model = 'full') as share_called,
    avg(is_right::integer) filter (model = 'full' and is_called) as accuracy,
    avg(is_called::integer) filter (model = 'left_out') as untrained_share_called
from outcomes
group by varied, threshold, is_chosen
order by varied, threshold
