with sides as (
    select
        gene_id,
        unnest([guide_1, guide_2]) as guide,
        agreement,
        corr,
        mean_se + centered_se as squared_difference
    from {{ ref('guide_pairs') }}
),

siblings as (
    select
        gene_id,
        guide,
        avg(agreement) as mean_agreement,
        avg(corr) as mean_corr,
        -- Rounded, so that the order of a sum cannot decide a tie.
        round(sqrt(avg(squared_difference)), 12) as rms_difference
    from sides
    group by gene_id, guide
),

worst as (
    -- By distance, not agreement: beside one off-target guide, the flat profiles of sound guides
    -- correlate no better with each other than with it. Of only two, neither is the odd one.
    select
        gene_id,
        first(guide order by rms_difference desc, guide asc) as guide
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
    others.other_genes
from targets
left join siblings on targets.gene_id = siblings.gene_id and targets.guide = siblings.guide
left join worst on targets.gene_id = worst.gene_id
left join others on targets.gene_id = others.gene_id and targets.guide = others.guide
order by targets.gene_id, targets.guide
