select
    position as line_key,
    model_id
from {{ ref('screen_lines') }}
order by line_key
