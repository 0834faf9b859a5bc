with strongest_markers as (
    select
        gene_id,
        max(correlation * sign(effect_size)) as correlation
    from {{ ref('marking_features') }}
    -- Cutting an amplified region harms a cell, whichever gene is cut.
    where (kind, state) != ('copy_number', 'high')
    group by gene_id
),

classes as (
    select
        profiles.*,
        profiles.dependency_class = 'selective'
        or profiles.dependency_class != 'common essential'
        and markers.correlation >= settings.selective_min_correlation
        and profiles.n_dependent >= settings.selective_min_lines
        and profiles.n_dependent >= settings.selective_min_share * screened.n_models
            as seems_selective,
        screened.n_models < least(
            settings.selective_min_screened, max(screened.n_models) over () / 2
        ) as is_thinly_screened,
        case
            when seems_selective and is_thinly_screened then 'inconclusive'
            when seems_selective then 'selective'
            else profiles.dependency_class
        end as final_class
    from {{ ref('gene_classes') }} as profiles
    inner join {{ ref('effect_summaries') }} as screened on profiles.gene_id = screened.gene_id
    left join strongest_markers as markers on profiles.gene_id = markers.gene_id
    cross join {{ source('settings', 'selective_genes') }} as settings
)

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
    classes.final_class as dependency_class,
    classes.excess_spread,
    classes.class_reason
from {{ ref('effect_summaries') }} as effects
inner join {{ ref('screened_genes') }} as genes on effects.gene_id = genes.gene_id
left join classes on effects.gene_id = classes.gene_id
order by effects.gene_id
