{{ config(materialized='view', meta={'stays_a_view': true}) }}

select
    profiles.gene_id,
    line_keys.model_id,
    cells.probability
from {{ cells_with_keys(ref('probability_cells'), ref('probability_keys')) }}
