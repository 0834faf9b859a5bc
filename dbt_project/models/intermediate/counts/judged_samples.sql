select
    samples.*,
    {{ replicate_exclusion('samples', 'excluded.reason', 'samples.condition is not null') }}
        as reason
from {{ source('raw', 'count_samples') }} as samples
left join {{ ref('excluded_screens') }} as excluded on samples.screen_id = excluded.screen_id
