with profiles as (
    select
        measured.gene_id,
        list_select(measured.effects, used.places) as effects
    from {{ ref('effect_profiles') }} as measured
    cross join {{ ref('used_lines') }} as used
    where measured.dataset = 'primary'
)

select
    gene_id,
    list_count(effects) as n_models,
    list_avg(effects) as mean_effect,
    list_stddev_samp(effects) as sd_effect,
    list_min(effects) as min_effect,
    list_median(effects) as median_effect,
    list_aggregate(effects, 'quantile_cont', 0.9) as p90_effect,
    list_max(effects) as max_effect
from profiles
