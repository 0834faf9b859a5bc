{{ config(materialized='view') }}

with cells as (
    {{ unnest_profiles(ref('effect_profiles'), 'gene_id, dataset', 'effects', 'effect') }}
)

select
    dataset,
    gene_id,
    model_id,
    effect
from cells
