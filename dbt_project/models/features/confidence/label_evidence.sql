-- The rules with a threshold say nothing on a matrix of unknown scale.
with unscaled as (
    select dataset from {{ ref('matrix_scales') }}
    where not is_on_scale
),

unexpressed as (
    select
        profiles.gene_id,
        max(len(list_filter(
            list_select(list_zip(profiles.effects, omics.measurements), used.places),
            lambda x: x[1] < settings.dependency_threshold  -- noqa: RF02
            and x[2] < settings.suspect_expression  -- noqa: RF02
        ))) as n_lines
    from {{ ref('effect_profiles') }} as profiles
    inner join {{ ref('omics_profiles') }} as omics on profiles.gene_id = omics.gene_id
    cross join {{ ref('used_lines') }} as used
    cross join {{ source('settings', 'suspect_lines') }} as settings
    where
        profiles.dataset = 'primary'
        and omics.kind = 'expression'
        and not exists (
            select 1 from unscaled
            where unscaled.dataset in ('primary', 'expression')
        )
    group by profiles.gene_id
),

controls as (
    select
        gene_id,
        bool_or(control = 'common_essential') as is_essential,
        bool_or(control = 'nonessential') as is_nonessential
    from {{ ref('control_genes') }}
    where 'primary' not in (select unscaled.dataset from unscaled)
    group by gene_id
)

select
    effects.gene_id,
    effects.min_effect,
    effects.median_effect,
    effects.p90_effect,
    effects.max_effect,
    unexpressed.n_lines as n_unexpressed_dependent,
    controls.is_essential,
    controls.is_nonessential,
    features.score_consistency,
    features.rnai_consistency,
    features.guide_consistency_mean,
    features.unique_guides,
    related.pearson as related_pearson,
    related.top_feature as related_feature,
    related.top_feature_confounder as related_feature_confounder
from {{ ref('effect_summaries') }} as effects
inner join {{ ref('confidence_features') }} as features on effects.gene_id = features.gene_id
left join unexpressed on effects.gene_id = unexpressed.gene_id
left join controls on effects.gene_id = controls.gene_id
left join {{ ref('profile_accuracy') }} as related
    on effects.gene_id = related.gene_id and related.model = 'related'
