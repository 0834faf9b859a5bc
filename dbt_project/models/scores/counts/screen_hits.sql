with swapped as (
    select model_id from {{ ref('screen_quality') }}
    where closer_to is not null and not passes
)

select
    hits.gene_id,
    genes.symbol,
    hits.model_id,
    hits.effect,
    hits.standard_error,
    hits.fdr,
    hits.is_hit,
    hits.n_guides,
    hits.n_supporting_guides,
    hits.copy_number_shift,
    hits.model_id in (select swapped.model_id from swapped) as may_be_mislabelled,
    selectivity.public_effect,
    selectivity.public_median,
    selectivity.public_share_stronger,
    selectivity.library_bias,
    selectivity.selectivity_z,
    selectivity.is_selective,
    selectivity.selectivity_note
from {{ ref('line_hits') }} as hits
inner join {{ ref('genes') }} as genes on hits.gene_id = genes.gene_id
left join {{ ref('own_selectivity') }} as selectivity
    on hits.gene_id = selectivity.gene_id and hits.model_id = selectivity.model_id
order by hits.gene_id, hits.model_id
