{{ config(materialized='view') }}

with cells as (
    {{ unnest_profiles(ref('guide_profiles'), 'guide', 'lfc', 'lfc') }}
)

select
    guide,
    model_id,
    lfc
from cells
