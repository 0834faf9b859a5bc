select
    sample_id,
    context,
    mutations
from {{ source('results', 'contexts') }}
order by sample_id, context
