{{ config(meta={'rows_from': ['called_genes', 'fusion_rows']}) }}

with labels as (
    select gene_label from {{ source('raw', 'called_genes') }}
    union
    select unnest([label_5p, label_3p]) as gene_label from {{ source('raw', 'fusion_rows') }}
),

matched as (
    {{ match_genes('labels') }}
),

annotated as (
    select
        upper(symbol) as name,
        min(gene_id) as gene_id,
        min(symbol) as symbol
    from {{ ref('coding_parts') }}
    group by name
    having count(distinct gene_id) = 1
)

-- A gene that HGNC does not give takes the annotation's ID, as a mutated gene does.
select
    matched.gene_label,
    coalesce(annotated.gene_id, matched.gene_id) as gene_id,
    coalesce(annotated.symbol, matched.symbol) as symbol,
    if(annotated.gene_id is null, matched.reason, null) as reason
from matched
left join annotated
    on
        annotated.name
        = case when not matched.in_hgnc then upper(split_part(matched.gene_label, ' (', 1)) end
