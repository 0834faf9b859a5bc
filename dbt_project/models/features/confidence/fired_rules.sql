with evidence as (
    select
        genes.*,
        settings.*
    from {{ ref('label_evidence') }} as genes
    cross join {{ source('settings', 'label_rules') }} as settings
),

suspicions as (
    select
        gene_id,
        'dependent_where_unexpressed' as rule,
        format('depleted in {} lines that do not express it', n_unexpressed_dependent) as detail
    from evidence
    where n_unexpressed_dependent >= suspect_unexpressed_lines
    union all
    select
        gene_id,
        'essential_not_depleted' as rule,
        format('a known common essential, yet its median effect is {:.2f}', median_effect) as detail
    from evidence
    where is_essential and median_effect > essential_effect
    union all
    select
        gene_id,
        'other_datasets_disagree' as rule,
        format(
            'consistency is {:.2f} with the second CRISPR dataset and {:.2f} with RNAi',
            score_consistency, rnai_consistency
        ) as detail
    from evidence
    where
        score_consistency < suspect_score_consistency
        and rnai_consistency < suspect_rnai_consistency
),

suspects as (
    select * from evidence
    where gene_id in (select suspicions.gene_id from suspicions)
),

rescues as (
    select
        gene_id,
        'rnai_agrees' as rule,
        format('consistency with RNAi is {:.2f}', rnai_consistency) as detail
    from suspects
    where rnai_consistency > rescue_rnai_consistency
    union all
    select
        gene_id,
        'nonessential_flat' as rule,
        format('a known nonessential with effects from {:.2f} to {:.2f}', min_effect, max_effect)
            as detail
    from suspects
    where is_nonessential and greatest(-min_effect, max_effect) < rescue_nonessential_effect
    union all
    select
        gene_id,
        'essential_depleted' as rule,
        format('a known common essential whose 90th percentile is {:.2f}', p90_effect) as detail
    from suspects
    where is_essential and p90_effect < essential_effect
    union all
    select
        gene_id,
        'related_features_predict' as rule,
        format('its related model has r = {:.2f}, led by {}', related_pearson, related_feature)
            as detail
    from suspects
    where related_pearson > rescue_related_pearson and not related_feature_confounder
    union all
    select
        gene_id,
        'unique_guides_agree' as rule,
        format(
            '{} unique guides, and guide consistency {:.2f}', unique_guides, guide_consistency_mean
        )
            as detail
    from suspects
    where
        guide_consistency_mean > rescue_guide_consistency and unique_guides >= rescue_unique_guides
),

fired as (
    select
        *,
        'suspect' as kind
    from suspicions
    union all
    select
        *,
        'rescue' as kind
    from rescues
)

select
    fired.gene_id,
    genes.symbol,
    fired.kind,
    fired.rule,
    fired.detail
from fired
inner join {{ ref('screened_genes') }} as genes on fired.gene_id = genes.gene_id
