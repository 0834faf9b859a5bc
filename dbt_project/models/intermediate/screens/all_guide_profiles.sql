{{ config(materialized='view') }}

select
    guide,
    'primary' as dataset,
    lfc as lfcs
from {{ ref('guide_profiles') }}
union all
select
    guide,
    dataset,
    profile as lfcs
from {{ ref('own_guides') }}
where dataset = 'own'
