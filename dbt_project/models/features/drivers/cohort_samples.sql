{{ config(materialized='view') }}

select
    sample_id,
    donor_id,
    -- `all` is the name of the whole cohort.
    case when subtype = 'all' then 'all (subtype)' else subtype end as subtype
from {{ ref('samples') }}
where
    n_mutations > 0
    or sample_id in (select calls.sample_id from {{ ref('mutation_genes') }} as calls)
