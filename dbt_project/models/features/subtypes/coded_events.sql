{{ config(meta={'rows_from': ['structural_alterations']}) }}

select
    samples.sample_index,
    alterations.symbol || ' ' || alterations.kind as event,
    alterations.kind = 'fused' as is_fusion
from {{ ref('structural_alterations') }} as alterations
inner join {{ ref('sample_axis') }} as samples on alterations.sample_id = samples.sample_id
left join {{ ref('gene_loci') }} as genes on alterations.gene_id = genes.gene_id
-- The copies of X and Y would tell sex.
where alterations.kind = 'fused' or genes.chrom not in ('X', 'Y')
