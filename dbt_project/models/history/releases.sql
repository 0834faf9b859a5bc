with releases as (
    select
        release_id,
        name,
        built_at,
        version,
        true as is_current
    from {{ ref('release') }}
    union distinct
    select
        release_id,
        name,
        built_at,
        version,
        false as is_current
    from {{ source('raw', 'earlier_releases') }}
)

select
    releases.*,
    previous.release_id is not null as is_previous
from releases
left join {{ source('raw', 'previous_release') }} as previous
    on releases.release_id = previous.release_id
order by releases.built_at
