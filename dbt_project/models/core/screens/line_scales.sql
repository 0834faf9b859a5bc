select
    dataset,
    model_id,
    zero_point,
    unit
from {{ ref('matrix_line_scales') }}
where is_linear
order by dataset, model_id
