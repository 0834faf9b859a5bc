select
    dataset,
    treatment as formula,
    list(zero_point order by position) as zeros,
    list(unit order by position) as units
from {{ ref('matrix_line_scales') }}
group by dataset, treatment
