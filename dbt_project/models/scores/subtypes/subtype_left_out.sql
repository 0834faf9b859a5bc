with calls as (
    select
        subtype,
        predicted,
        count(*) as n
    from {{ ref('holdout_calls') }}
    where model = 'left_out'
    group by subtype, predicted
)

select
    subtype,
    sum(n)::bigint as n_samples,
    coalesce(sum(n) filter (predicted is not null), 0) / sum(n) as share_called,
    first(predicted order by n desc, predicted asc) filter (predicted is not null) as most_called_as
from calls
group by subtype
