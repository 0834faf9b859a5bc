select
    effects.gene_id,
    genes.symbol,
    effects.n_models,
    classes.n_dependent::bigint as n_dependent,
    effects.mean_effect,
    effects.sd_effect,
    effects.min_effect,
    effects.median_effect,
    effects.p90_effect,
    effects.max_effect,
    classes.dependency_class,
    classes.excess_spread,
    classes.class_reason
from {{ ref('effect_summaries') }} as effects
inner join {{ ref('screened_genes') }} as genes on effects.gene_id = genes.gene_id
left join {{ ref('gene_classes') }} as classes on effects.gene_id = classes.gene_id
order by effects.gene_id
