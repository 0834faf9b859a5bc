select distinct
    file,
    format('this is no matrix for `{}`. It looks like {}', role, looks_like) as problem
from {{ ref('matrix_verdicts') }}
where looks_like is not null
