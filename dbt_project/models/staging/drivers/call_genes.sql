with matched as (
    {{ match_genes(source('raw', 'calls')) }}
),

annotated as (
    select
        upper(own_symbol) as name,
        min(gene_id) as gene_id,
        min(symbol) as symbol
    from {{ ref('coding_parts') }}
    group by name
    having count(distinct gene_id) = 1
)

select
    matched.gene_label,
    coalesce(annotated.gene_id, matched.gene_id) as gene_id,
    coalesce(annotated.symbol, matched.symbol) as symbol,
    matched.in_hgnc or annotated.gene_id is not null as is_recognised
from matched
left join annotated
    on
        annotated.name
        = case when not matched.in_hgnc then upper(split_part(matched.gene_label, ' (', 1)) end
