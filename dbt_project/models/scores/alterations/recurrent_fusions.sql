{{ config(meta={'rows_from': ['fusions']}) }}

-- Reciprocal fusions are one event, and some tables write the partners in either order.
with pairs as (
    select
        samples.subtype,
        least(fusions.gene_id_5p, fusions.gene_id_3p) as one_id,
        greatest(fusions.gene_id_5p, fusions.gene_id_3p) as other_id,
        mode((fusions.symbol_5p, fusions.symbol_3p) order by fusions.fusion) as usual,
        count(distinct samples.donor_id) as n_fused
    from {{ ref('fusions') }} as fusions
    inner join {{ ref('assayed_samples') }} as samples on fusions.sample_id = samples.sample_id
    where fusions.gene_id_3p is not null
    group by samples.subtype, one_id, other_id
    having n_fused > 1
)

select
    pairs.subtype,
    pairs.usual[1] || '::' || pairs.usual[2] as fusion,
    pairs.usual[1] as symbol_5p,
    pairs.usual[2] as symbol_3p,
    pairs.n_fused,
    -- A panel finds a fusion if it has either gene.
    case
        when one.n_fusion_tested + other.n_fusion_tested >= pairs.n_fused
            then greatest(one.n_fusion_tested, other.n_fusion_tested, pairs.n_fused)
    end as n_tested,
    pairs.n_fused / n_tested as fused_share
from pairs
inner join {{ ref('altered_genes') }} as one
    on pairs.subtype = one.subtype and pairs.one_id = one.gene_id
inner join {{ ref('altered_genes') }} as other
    on pairs.subtype = other.subtype and pairs.other_id = other.gene_id
order by pairs.subtype asc, pairs.n_fused desc, fusion asc
