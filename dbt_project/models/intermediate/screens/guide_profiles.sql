{{ config(meta={'rows_from': ['guide_map_rows', 'own_guides']}) }}

with layout as (
    select positions from {{ ref('matrix_layouts') }}
    where dataset = 'guide_lfc'
),

used_guides as (
    select guide from {{ ref('guide_map_rows') }}
    where reason is null
)

select
    guides.guide,
    {{ line_medians('guides.lfcs', 'layout.positions') }} as lfc
from {{ source('raw', 'guide_lfcs') }} as guides
cross join layout
where guides.guide in (select used_guides.guide from used_guides)
union all
select
    guide,
    profile as lfc
from {{ ref('own_guides') }}
where dataset = 'primary' and list_count(profile) > 0
