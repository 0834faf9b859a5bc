{{ config(meta={'rows_from': ['guide_map']}) }}

-- Below this, a guide's profile is likelier to be another gene's than that of its siblings.
{% set min_agreement = 0.5 %}
-- Beside one off-target guide, the flat profiles of sound guides agree no better with each other
-- than with it. It shows by lying this many times as far from them as they lie from each other.
{% set max_distance_ratio = 3 %}

with sides as (
    select
        gene_id,
        unnest([guide_1, guide_2]) as guide,
        agreement,
        corr,
        mean_se,
        centered_se,
        sum(centered_se) over (partition by gene_id) as gene_total,
        count(centered_se) over (partition by gene_id) as n_pairs
    from {{ ref('guide_pairs') }}
),

siblings as (
    select
        gene_id,
        guide,
        avg(corr) as mean_corr,
        -- Rounded, so that the order of a sum cannot decide a tie.
        round(avg(agreement), 12) as mean_agreement,
        round(sqrt(avg(mean_se + centered_se)), 12) as rms_difference,
        (min(gene_total) - sum(centered_se))
        / nullif(min(n_pairs) - count(centered_se), 0) as among_siblings,
        round(sqrt(avg(centered_se) / (among_siblings + 1e-9)), 6) as distance_ratio,
        -- Over too few lines to score agreement, a ratio is mostly chance too.
        distance_ratio > {{ max_distance_ratio }} and mean_agreement is not null as is_stray
    from sides
    group by gene_id, guide
),

worst as (
    -- Of only two guides, neither is the odd one.
    select
        gene_id,
        first(
            guide order by
                if(is_stray, distance_ratio, 0) desc,
                mean_agreement asc nulls last,
                rms_difference desc,
                guide asc
        ) as guide
    from siblings
    where rms_difference is not null
    group by gene_id
    having count(*) > 2
),

targets as (
    select
        guides.gene_id,
        genes.symbol,
        guides.guide,
        guides.total_alignments
    from {{ ref('guide_map') }} as guides
    inner join {{ ref('screened_genes') }} as genes on guides.gene_id = genes.gene_id
),

others as (
    select
        targets.gene_id,
        targets.guide,
        count(*) as n_other_genes,
        string_agg(other.symbol, ', ' order by other.symbol) as other_genes
    from targets
    inner join targets as other on targets.guide = other.guide and targets.gene_id != other.gene_id
    group by targets.gene_id, targets.guide
)

select
    targets.gene_id,
    targets.symbol,
    targets.guide,
    siblings.mean_agreement,
    siblings.mean_corr,
    siblings.rms_difference,
    targets.guide = worst.guide as is_most_discordant,
    targets.total_alignments,
    coalesce(others.n_other_genes, 0) as n_other_genes,
    others.other_genes,
    siblings.distance_ratio,
    is_most_discordant
    and (siblings.is_stray or siblings.mean_agreement < {{ min_agreement }}) as is_discordant
from targets
left join siblings on targets.gene_id = siblings.gene_id and targets.guide = siblings.guide
left join worst on targets.gene_id = worst.gene_id
left join others on targets.gene_id = others.gene_id and targets.guide = others.guide
order by targets.gene_id, targets.guide
