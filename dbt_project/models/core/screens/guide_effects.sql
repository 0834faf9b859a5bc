{{ config(materialized='view') }}

with cells as (
    {{ unnest_profiles(ref('guide_profiles'), 'guide', 'lfc', 'lfc') }}
),

own_guides as (
    select * from {{ ref('own_guides') }}
    where dataset = 'own'
),

own_cells as (
    {{ unnest_profiles('own_guides', 'guide', 'profile', 'lfc') }}
)

select
    guide,
    model_id,
    lfc,
    'primary' as dataset
from cells
union all
select
    guide,
    model_id,
    lfc,
    'own' as dataset
from own_cells
