select
    samples.*,
    matches.model_id
from {{ source('raw', 'count_samples') }} as samples
left join {{ ref('screen_line_matches') }} as matches on samples.line_label = matches.line_label
