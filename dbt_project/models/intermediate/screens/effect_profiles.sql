select
    dataset,
    gene_id,
    effects
from {{ ref('public_profiles') }}
union all
select
    dataset,
    gene_id,
    profile as effects
from {{ ref('own_profiles') }}
order by gene_id, dataset
