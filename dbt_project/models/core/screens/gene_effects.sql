{{ config(materialized='view', meta={'stays_a_view': true}) }}

select
    profiles.dataset,
    profiles.gene_id,
    line_keys.model_id,
    cells.effect
from {{ cells_with_keys(ref('effect_cells'), ref('effect_keys')) }}
