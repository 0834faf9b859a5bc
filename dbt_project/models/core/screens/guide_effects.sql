{{ config(materialized='view', meta={'rows_from': ['guide_keys'], 'stays_a_view': true}) }}

select
    profiles.guide,
    line_keys.model_id,
    cells.lfc,
    profiles.dataset
from {{ cells_with_keys(ref('guide_cells'), ref('guide_keys')) }}
