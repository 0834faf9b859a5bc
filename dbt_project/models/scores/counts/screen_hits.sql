with swapped as (
    select model_id from {{ source('scores', 'screen_quality') }}
    where closer_to is not null and not passes
)

select
    hits.gene_id,
    genes.symbol,
    hits.* exclude (gene_id),
    hits.model_id in (select swapped.model_id from swapped) as may_be_mislabelled,
    selectivity.* exclude (gene_id, model_id)
from {{ source('results', 'line_hits') }} as hits
inner join {{ ref('genes') }} as genes on hits.gene_id = genes.gene_id
left join {{ source('results', 'own_selectivity') }} as selectivity
    on hits.gene_id = selectivity.gene_id and hits.model_id = selectivity.model_id
order by hits.gene_id, hits.model_id
