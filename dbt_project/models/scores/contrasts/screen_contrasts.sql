select
    contrasts.gene_id,
    genes.symbol,
    contrasts.model_id,
    contrasts.condition,
    contrasts.control,
    contrasts.days,
    contrasts.difference,
    contrasts.z,
    contrasts.fdr,
    contrasts.is_hit,
    contrasts.n_guides,
    contrasts.n_supporting_guides,
    contrasts.control_lfc
from {{ ref('gene_contrasts') }} as contrasts
inner join {{ ref('genes') }} as genes on contrasts.gene_id = genes.gene_id
order by contrasts.gene_id, contrasts.model_id, contrasts.condition, contrasts.days
