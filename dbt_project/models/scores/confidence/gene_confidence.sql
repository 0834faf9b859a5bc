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
    if(features.is_unexpressed_effect, true, fitted.needs_caution) as needs_caution,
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
    features.guide_reliability,
    features.unexpressed_share,
    features.lines_screened,
    features.is_unexpressed_effect,
    case
        when features.is_unexpressed_effect and features.n_unexpressed_dependent > 1
            then format(
                '{} lines that do not express it seem to need it', features.n_unexpressed_dependent
            )
        when features.is_unexpressed_effect
            then 'it is depleted in most lines, though most lines do not express it'
        when fitted.confidence is null then 'it has no confidence score'
        else fitted.caution_reason
    end as caution_reason
from {{ ref('confidence_features') }} as features
inner join {{ ref('screened_genes') }} as genes on features.gene_id = genes.gene_id
inner join {{ ref('training_labels') }} as labels on features.gene_id = labels.gene_id
left join
    {{ ref('confidence_scores') }} as fitted
    on features.gene_id = fitted.gene_id
order by features.gene_id
