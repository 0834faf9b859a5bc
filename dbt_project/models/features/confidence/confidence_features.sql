with consistency as (
    select
        gene_id,
        avg(agreement) filter (where comparison = 'guides') as guide_consistency_mean,
        max(agreement) filter (where comparison = 'guides') as guide_consistency_max,
        round(avg(corr) filter (where comparison = 'guides'), 12) as guide_correlation,
        max(agreement) filter (where comparison = 'second_crispr') as score_consistency,
        max(agreement) filter (where comparison = 'rnai') as rnai_consistency
    from {{ ref('profile_pairs') }}
    group by gene_id
),

guides as (
    select
        gene_id,
        count(*) filter (where total_alignments = 1) as unique_guides
    from {{ ref('guide_map') }}
    group by gene_id
)

select
    genes.gene_id,
    consistency.guide_consistency_mean,
    consistency.guide_consistency_max,
    case
        when
            exists (
                select 1 from {{ ref('guide_map') }} as mapped
                where mapped.total_alignments is not null
            )
            then coalesce(guides.unique_guides, 0)
    end as unique_guides,
    consistency.score_consistency,
    consistency.rnai_consistency,
    ratios.norm_lrt,
    models.pearson as predictability,
    models.top_feature_importance,
    models.top_feature_confounder,
    models.top_feature,
    consistency.guide_correlation,
    classes.spread,
    classes.spread_se,
    reliabilities.guide_reliability,
    reliabilities.guide_reliability_se,
    genes.n_models as lines_screened,
    expression.unexpressed_share,
    expression.is_unexpressed_effect,
    expression.n_unexpressed_dependent
from {{ ref('effect_summaries') }} as genes
left join consistency on genes.gene_id = consistency.gene_id
left join guides on genes.gene_id = guides.gene_id
left join {{ ref('skew_t_ratios') }} as ratios on genes.gene_id = ratios.gene_id
left join {{ ref('gene_classes') }} as classes on genes.gene_id = classes.gene_id
left join {{ ref('unexpressed_effects') }} as expression on genes.gene_id = expression.gene_id
left join {{ ref('guide_reliabilities') }} as reliabilities
    on genes.gene_id = reliabilities.gene_id
left join {{ ref('profile_accuracy') }} as models
    on genes.gene_id = models.gene_id and models.model = 'full'
