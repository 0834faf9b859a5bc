{{ config(materialized='view') }}

with cells as (
    {{
        unnest_profiles(
            ref('dependency_profiles'), 'gene_id', 'probabilities', 'probability'
        )
    }}
)

select
    gene_id,
    model_id,
    probability
from cells
