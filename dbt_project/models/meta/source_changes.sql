with files as (
    select
        role,
        file,
        sha256,
        false as is_current
    from {{ source('raw', 'previous_sources') }}
    union distinct
    select
        role,
        file,
        sha256,
        true as is_current
    from {{ ref('sources') }}
    where exists (select 1 from {{ source('raw', 'previous_release') }})
),

-- Matched by content: a release often comes in a new folder with most of its files unchanged.
unmatched as (
    select * from files
    qualify count(distinct is_current) over (partition by role, sha256) = 1
),

-- A role's only new file takes the place of its only lost one, whatever their names.
paired as (
    select
        *,
        if(
            count(*) over by_role = 2 and count(distinct is_current) over by_role = 2, '', file
        ) as place
    from unmatched
    window by_role as (partition by role)
)

select
    role,
    arg_max(file, is_current) as file,
    case
        when count(*) = 2 then 'changed'
        when bool_or(is_current) then 'added'
        else 'removed'
    end as change,
    min(file) filter (where not is_current) as previous_file
from paired
group by role, place
order by all
