select
    sample_id,
    scope_id
from {{ ref('chromosome_assays') }}
order by sample_id, scope_id
