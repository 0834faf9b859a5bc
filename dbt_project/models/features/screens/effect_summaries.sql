select
    profiles.gene_id,
    list_count(profiles.effects) as n_models,
    list_avg(profiles.effects) as mean_effect,
    list_stddev_samp(profiles.effects) as sd_effect,
    list_min(profiles.effects) as min_effect,
    list_median(profiles.effects) as median_effect,
    list_aggregate(profiles.effects, 'quantile_cont', 0.9) as p90_effect,
    list_max(profiles.effects) as max_effect
from {{ ref('effect_profiles') }} as profiles
where profiles.dataset = 'primary'
