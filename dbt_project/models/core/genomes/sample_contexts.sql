select
    sample_id,
    context,
    mutations
from {{ ref('contexts') }}
order by sample_id, context
