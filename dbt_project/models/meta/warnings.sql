select
    role,
    subject,
    warning
from {{ source('raw', 'flow_warnings') }}
union all
select
    role,
    subject,
    warning
from {{ ref('call_warnings') }}
union all
select
    role,
    subject,
    warning
from {{ ref('count_warnings') }}
union all
select
    role,
    subject,
    warning
from {{ ref('alteration_warnings') }}
union all
select
    role,
    subject,
    warning
from {{ ref('cohort_warnings') }}
union all
select
    role,
    subject,
    warning
from {{ ref('clinical_warnings') }}
union all
select
    'screens.' || replace(dataset, 'primary', 'gene_effect') as role,
    file as subject,
    dataset || ': ' || note as warning
from {{ ref('matrix_scales') }}
where note is not null
order by role desc, warning asc, subject asc
