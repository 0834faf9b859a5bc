with keyed as (
    select
        gene_id,
        trust,
        case kind
            when 'hgnc_id' then alias
            when 'entrez_id' then 'NCBIGene:' || alias
            when 'ensembl_id' then 'ENSEMBL:' || alias
            else 'SYMBOL:' || upper(alias)
        end as gene_key
    from {{ ref('hgnc_aliases') }}
    qualify trust = min(trust) over (partition by gene_key)
),

decided as (
    select
        gene_key,
        trust,
        case when min(gene_id) = max(gene_id) then min(gene_id) end as gene_id
    from keyed
    group by gene_key, trust
)

select
    decided.gene_key,
    decided.trust,
    decided.gene_id,
    genes.symbol,
    genes.entrez_id,
    genes.ensembl_id
from decided
left join {{ ref('hgnc_genes') }} as genes on decided.gene_id = genes.gene_id
