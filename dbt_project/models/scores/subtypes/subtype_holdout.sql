select
    split,
    sample_id,
    subtype,
    predicted,
    probability,
    is_unlike_any,
    likeliest,
    reason
from {{ ref('holdout_calls') }}
where model = 'full'
