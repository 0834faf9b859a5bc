with calls as (
    select * from {{ source('results', 'holdout_calls') }}
),

actual as (
    select
        model,
        split,
        subtype,
        count(*) as n_samples,
        count(*) filter (predicted = subtype) as n_correct
    from calls
    group by model, split, subtype
),

called as (
    select
        model,
        split,
        predicted,
        count(*) as n_called
    from calls
    group by model, split, predicted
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
        and actual.subtype = called.predicted
