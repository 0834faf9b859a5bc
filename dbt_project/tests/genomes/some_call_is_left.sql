select
    'genomes.mutations' as role,
    'no call is left. The files hold none that lies on a chromosome, belongs to a tumour of the '
    || 'sample sheet and passes the filters.' as problem
from {{ ref('samples') }}
having
    sum(n_mutations) = 0
    -- Names that match nothing have a message of their own.
    and (select count(*) = 0 or count(calls.sample_id) > 0 from {{ ref('call_samples') }} as calls)
