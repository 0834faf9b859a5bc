with taken_names as (
    select 'transcripts' as name
    union
    select network as name from {{ ref('network_edges') }}
),

named as (
    -- Without folder and extension, a source keeps its name from release to release.
    select
        *,
        min(file) over (partition by file_stem) = max(file) over (partition by file_stem)
        and file_stem not in (select taken_names.name from taken_names) as is_stem_unique
    from {{ source('raw', 'property_columns') }}
)

select
    case when is_stem_unique then file_stem else './' || file end as source,
    property,
    property_group,
    kind,
    file,
    file_index,
    position
from named
qualify row_number() over (
    partition by file, property order by kind = 'identifier', file_index
) = 1
