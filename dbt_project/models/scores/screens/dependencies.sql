select
    effects.gene_id,
    genes.symbol,
    effects.n_models,
    effects.n_dependent,
    effects.mean_effect,
    effects.sd_effect,
    effects.min_effect,
    effects.median_effect,
    effects.p90_effect,
    effects.max_effect,
    case
        when
            effects.n_dependent / effects.n_models >= settings.essential_min_share
            and effects.p90_effect < settings.essential_effect
            then 'common essential'
        when
            effects.n_dependent >= settings.selective_min_lines
            and effects.n_dependent / effects.n_models >= settings.selective_min_share
            then 'selective'
        else 'not dependent'
    end as dependency_class
from {{ ref('effect_summaries') }} as effects
inner join {{ ref('screened_genes') }} as genes on effects.gene_id = genes.gene_id
cross join {{ source('raw', 'settings') }} as settings
order by effects.gene_id
