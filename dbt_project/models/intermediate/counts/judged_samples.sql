select
    samples.role,
    samples.file,
    samples.file_index,
    samples.position,
    samples.sample,
    samples.line_label,
    samples.screen,
    samples.days,
    samples.condition,
    samples.is_control_arm,
    samples.pair,
    samples.reference_positions,
    samples.spare_positions,
    {{ replicate_exclusion('samples', 'excluded.reason', 'samples.condition is not null') }}
        as reason
from {{ source('raw', 'count_samples') }} as samples
left join {{ ref('excluded_screens') }} as excluded on samples.screen_id = excluded.screen_id
