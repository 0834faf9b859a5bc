{{ config(meta={'rows_from': ['holdout_calls']}) }}

with calls as (
    select * from {{ ref('holdout_calls') }}
    where model != 'left_out'
),

actual as (
    select
        model,
        split,
        subtype,
        count(*) as n_samples,
        count(*) filter (likeliest = subtype) as n_correct
    from calls
    group by model, split, subtype
),

called as (
    select
        model,
        split,
        likeliest,
        count(*) as n_called
    from calls
    group by model, split, likeliest
)

select
    actual.*,
    2 * actual.n_correct / (actual.n_samples + coalesce(called.n_called, 0)) as f1,
    subtypes.n_donors
from actual
inner join {{ ref('study_subtypes') }} as subtypes on actual.subtype = subtypes.subtype
left join called
    on
        actual.model = called.model
        and actual.split = called.split
        and actual.subtype = called.likeliest
