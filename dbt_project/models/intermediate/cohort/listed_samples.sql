with sheet as (
    select * from {{ source('raw', 'samples') }}
    union all by name
    select * from {{ ref('found_samples') }}
),

named as (
    select
        sheet.* exclude (panel),
        coalesce(matrix.panel, sheet.panel) as panel
    from sheet
    left join {{ source('raw', 'sample_panels') }} as matrix on sheet.sample_id = matrix.sample_id
),

-- A panel is spelled as its file spells it, or else as the first sample does.
spellings as (
    select
        {{ panel_key('panel') }} as panel_key,
        arg_min(panel, (not is_listed, panel)) as panel
    from (
        select
            panel,
            true as is_listed
        from {{ source('raw', 'panel_rows') }}
        union
        select
            panel,
            false as is_listed
        from named
    )
    group by panel_key
)

select
    named.sample_id,
    named.donor_id,
    named.subtype,
    named.batch,
    spellings.panel
from named
left join spellings on {{ panel_key('named.panel') }} = spellings.panel_key
