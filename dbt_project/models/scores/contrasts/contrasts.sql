with designs as (
    select
        model_id,
        condition,
        days,
        min(control) as control,
        sum(n_replicates)::integer as n_replicates,
        sum(n_control_replicates)::integer as n_control_replicates,
        sum(n_pairs)::integer as n_pairs,
        median(relative_growth) as relative_growth,
        median(replicate_agreement) as replicate_agreement
    from {{ ref('library_contrasts') }}
    group by model_id, condition, days
)

select
    designs.model_id,
    designs.condition,
    designs.control,
    designs.days,
    designs.n_replicates,
    designs.n_control_replicates,
    designs.n_pairs,
    designs.relative_growth,
    designs.replicate_agreement,
    count(*) as n_genes,
    count(*) filter (genes.is_hit and genes.z < 0) as n_sensitising,
    count(*) filter (genes.is_hit and genes.z > 0) as n_protecting
from designs
inner join {{ ref('gene_contrasts') }} as genes
    on
        designs.model_id = genes.model_id
        and designs.condition = genes.condition
        and designs.days is not distinct from genes.days
group by all
order by designs.model_id, designs.condition, designs.days
