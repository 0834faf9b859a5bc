select coalesce(list(axis.position + 1 order by axis.position), []) as places
from {{ ref('model_axis') }} as axis
where axis.model_id not in (
    select unused.model_id from {{ ref('unused_lines') }} as unused
)
