select
    features.gene_id,
    genes.symbol,
    fitted.confidence,
    fitted.confidence_low,
    fitted.confidence_high,
    case
        when fitted.confidence is not null
            then percent_rank() over (
                partition by fitted.confidence is null order by round(fitted.confidence, 12)
            )
    end as percentile,
    case
        when
            count(*) filter (where labels.training_label = 'bad') over ()
            >= settings.caution_min_bad_genes
            then fitted.published_confidence < settings.caution_threshold
    end as needs_caution,
    features.guide_consistency_mean,
    features.guide_consistency_max,
    features.unique_guides,
    features.score_consistency,
    features.rnai_consistency,
    features.norm_lrt,
    features.predictability,
    features.top_feature_importance,
    features.top_feature_confounder,
    features.top_feature,
    list_count([
        features.guide_consistency_mean, features.guide_consistency_max, features.unique_guides,
        features.score_consistency, features.rnai_consistency, features.norm_lrt,
        features.predictability, features.top_feature_importance,
        features.top_feature_confounder::int
    ]) as n_features_measured,
    labels.training_label,
    fitted.published_confidence,
    features.spread,
    features.guide_reliability
from {{ ref('confidence_features') }} as features
inner join {{ ref('screened_genes') }} as genes on features.gene_id = genes.gene_id
inner join {{ ref('training_labels') }} as labels on features.gene_id = labels.gene_id
left join
    {{ ref('confidence_scores') }} as fitted
    on features.gene_id = fitted.gene_id
cross join {{ source('settings', 'caution') }} as settings
order by features.gene_id
