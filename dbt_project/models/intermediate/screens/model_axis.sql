select
    model_id,
    position
from {{ ref('screen_lines') }}
where is_screened
order by position
