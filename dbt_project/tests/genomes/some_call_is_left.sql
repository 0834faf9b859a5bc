select
    'genomes.mutations' as role,
    'no call is left. The files hold none that lies on a chromosome, belongs to a tumour of the '
    || 'sample sheet and passes the filters.'
    || coalesce(' The commonest reason: ' || arg_max(reason, n_rows) || '.', '') as problem
from {{ ref('call_counts') }}
having
    count(*) filter (where fault is null) = 0
    and exists (select 1 from {{ ref('listed_samples') }})
