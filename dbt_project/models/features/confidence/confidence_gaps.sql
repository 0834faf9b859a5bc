-- Why each feature would be NULL for each gene. Only the reasons of NULL features are published.
with comparisons (comparison, feature, dataset) as (
    values
    ('guides', 'guide_consistency_mean', null),
    ('guides', 'guide_consistency_max', null),
    ('guides', 'guide_reliability', null),
    ('second_crispr', 'score_consistency', 'second CRISPR dataset'),
    ('rnai', 'rnai_consistency', 'RNAi dataset')
),

shared as (
    select
        gene_id,
        comparison,
        max(n_models) as n_models
    from {{ ref('profile_pairs') }}
    group by gene_id, comparison
),

supplied as (
    select distinct dataset as comparison from {{ ref('effect_profiles') }}
    union
    select distinct 'guides' as comparison from {{ ref('guide_profiles') }}
),

genes as (
    select
        effects.*,
        settings.*
    from {{ ref('effect_summaries') }} as effects
    cross join {{ source('settings', 'minimum_lines') }} as settings
)

select
    genes.gene_id,
    comparisons.feature,
    case
        when supplied.comparison is null
            then 'the release has no ' || coalesce(comparisons.dataset, 'guide log fold changes')
        when shared.n_models is null
            then coalesce(
                'the gene is not in the ' || comparisons.dataset,
                'the gene has fewer than two measured guides'
            )
        when comparisons.feature = 'guide_reliability'
            then 'its guides do not vary over 10 shared cell lines'
        when shared.n_models < genes.min_shared_lines
            then format(
                '{} {} cell lines, and {} are needed',
                if(comparisons.dataset is null, 'its guides share at most', 'the datasets share'),
                shared.n_models,
                genes.min_shared_lines
            )
        else 'too few genes can be compared to learn what agreement looks like'
    end as reason
from genes
cross join comparisons
left join supplied on comparisons.comparison = supplied.comparison
left join shared on genes.gene_id = shared.gene_id and comparisons.comparison = shared.comparison
union all
select
    gene_id,
    'unique_guides' as feature,
    'the release has no guide map with alignments' as reason
from genes
union all
select
    gene_id,
    'unexpressed_share' as feature,
    'the release has no expression of it, on a known scale, in a usable screen' as reason
from genes
union all
select
    gene_id,
    'spread' as feature,
    'it does not vary over 10 cell lines whose noise is known' as reason
from genes
union all
select
    gene_id,
    'norm_lrt' as feature,
    case
        when n_models < norm_lrt_min_lines
            then
                format('screened in {} cell lines, and {} are needed', n_models, norm_lrt_min_lines)
        else 'the effect is the same in every cell line'
    end as reason
from genes
union all
select
    gene_id,
    unnest(['predictability', 'top_feature_importance', 'top_feature_confounder']) as feature,
    case
        when n_models < predictability_min_lines
            then format(
                'screened in {} cell lines, and {} are needed', n_models, predictability_min_lines
            )
        when min_effect = max_effect then 'the effect is the same in every cell line'
        else 'no omics, lineage or confounder separates its cell lines across patients'
    end as reason
from genes
