select
    samples.file,
    samples.file_index,
    samples.position,
    samples.sample,
    samples.screen,
    samples.days,
    samples.reference_positions,
    matches.model_id
from {{ source('raw', 'count_samples') }} as samples
left join {{ ref('screen_line_matches') }} as matches on samples.line_label = matches.line_label
