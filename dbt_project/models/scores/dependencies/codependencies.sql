with placed as (
    select
        genes.gene_id,
        genes.symbol,
        coalesce(genes.chrom_arm, aligned.chrom_arm) as chrom_arm
    from {{ ref('genes') }} as genes
    left join {{ ref('guide_gene_arms') }} as aligned on genes.gene_id = aligned.gene_id
)

select
    correlates.gene_id,
    genes.symbol,
    correlates.rank,
    correlates.partner_id,
    partners.symbol as partner_symbol,
    correlates.correlation,
    correlates.n_models,
    correlates.p_value,
    genes.chrom_arm = partners.chrom_arm as is_same_arm
from {{ ref('gene_correlates') }} as correlates
inner join placed as genes on correlates.gene_id = genes.gene_id
inner join placed as partners on correlates.partner_id = partners.gene_id
order by correlates.gene_id, correlates.rank
