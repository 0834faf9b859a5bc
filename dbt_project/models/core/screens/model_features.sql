{{ config(materialized='view', meta={'stays_a_view': true}) }}

select
    profiles.kind,
    profiles.gene_id,
    line_keys.model_id,
    cells.value
from {{ cells_with_keys(ref('feature_cells'), ref('feature_keys')) }}
