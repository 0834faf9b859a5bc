{{ config(materialized='view', meta={'rows_from': ['probability_keys'], 'stays_a_view': true}) }}

select
    profiles.gene_id,
    line_keys.model_id,
    cells.probability
from {{ cells_with_keys(ref('probability_cells'), ref('probability_keys')) }}
