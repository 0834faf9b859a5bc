select
    file,
    problem
from {{ ref('segment_faults') }}
