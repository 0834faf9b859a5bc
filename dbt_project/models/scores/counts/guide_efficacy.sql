select
    library,
    guide,
    gene_id,
    efficacy
from {{ ref('own_guides') }}
where list_count(profile) > 0
order by gene_id, guide
