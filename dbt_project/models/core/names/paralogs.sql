with sides as (
    select
        unnest([first_id, second_id]) as gene_id,
        unnest([second_id, first_id]) as paralog_id,
        identity
    from {{ ref('matched_paralogs') }}
    where reason is null
)

select
    sides.gene_id,
    sides.paralog_id,
    genes.symbol as paralog_symbol,
    max(sides.identity) as identity
from sides
inner join {{ ref('hgnc_genes') }} as genes on sides.paralog_id = genes.gene_id
group by sides.gene_id, sides.paralog_id, genes.symbol
order by sides.gene_id, sides.paralog_id
