{{ config(meta={'rows_from': ['drug_grid_labels']}) }}

with assays as (
    select
        *,
        {{ drug_key('label') }} as drug_key
    from {{ ref('drug_grid_labels') }}
    where not is_line and reason is null
),

described as (
    select
        {{ drug_key('drug_id') }} as drug_key,
        min(name) as name
    from {{ source('raw', 'drug_descriptions') }}
    group by all
),

named as (
    select
        assays.*,
        coalesce(
            assays.name, described.name, regexp_replace(assays.label, ' \(\w+:[^()]+\)$', '')
        ) as own_name
    from assays
    left join described on assays.drug_key = described.drug_key
)

select
    (row_number() over (order by file_index, position) - 1)::integer as assay,
    file_index,
    side,
    position,
    label,
    drug_key,
    min(own_name) over (partition by upper(own_name)) as drug
from named
