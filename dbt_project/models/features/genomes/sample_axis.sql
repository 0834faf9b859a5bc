select
    sample_id,
    (row_number() over (order by sample_id) - 1)::integer as sample_index
from {{ ref('samples') }}
