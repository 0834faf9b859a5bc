{{ config(materialized='view') }}

select
    model_id,
    null as condition,
    null as control,
    null as days,
    'needed' as direction,
    gene_id,
    is_hit,
    -score as strength
from {{ ref('line_hits') }}
union all
select
    contrasts.model_id,
    contrasts.condition,
    contrasts.control,
    contrasts.days,
    sides.direction,
    contrasts.gene_id,
    contrasts.is_hit and sign(contrasts.z) = sides.side as is_hit,
    abs(contrasts.z) as strength
from {{ ref('gene_contrasts') }} as contrasts
cross join (values ('sensitises', -1), ('protects', 1)) as sides (direction, side)
