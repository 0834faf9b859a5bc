{{ config(meta={'rows_from': ['drug_descriptions']}) }}

with by_name as (
    select distinct
        assays.drug,
        descriptions.*,
        1 as trust
    from {{ ref('drug_assays') }} as assays
    inner join {{ source('raw', 'drug_descriptions') }} as descriptions
        on upper(assays.drug) = upper(descriptions.name)
),

by_id as (
    select distinct
        assays.drug,
        descriptions.*,
        2 as trust
    from {{ ref('drug_assays') }} as assays
    inner join {{ source('raw', 'drug_descriptions') }} as descriptions
        on assays.drug_key = {{ drug_key('descriptions.drug_id') }}
),

candidates as (
    select * from by_name
    union all
    select * from by_id
)

select
    drug,
    role,
    targets,
    mechanism
from candidates
where coalesce(targets, mechanism) is not null
qualify rank() over (partition by drug order by role != 'screens.drugs', trust) = 1
