{#
One row per distinct `gene_label` of a relation, with the gene that HGNC or else the annotation
knows by that name, and the chromosomes on which the annotation has it.

A symbol that both know outranks the ID beside it, since real studies carry wrong IDs.
#}
{% macro annotated_genes(relation) -%}
with matched as (
    {{ match_genes(relation) }}
),

annotated as (
    select
        upper(own_symbol) as name,
        min(gene_id) as gene_id,
        min(symbol) as symbol
    from {{ ref('coding_parts') }}
    group by name
    having count(distinct gene_id) = 1
),

places as (
    select
        gene_id,
        list_sort(list(distinct chrom)) as chroms
    from {{ ref('coding_parts') }}
    group by gene_id
)

select
    matched.gene_label,
    coalesce(annotated.gene_id, matched.gene_id) as gene_id,
    coalesce(annotated.symbol, matched.symbol) as symbol,
    matched.in_hgnc or annotated.gene_id is not null as is_recognised,
    places.chroms
from matched
left join annotated
    on
        annotated.name = upper(split_part(matched.gene_label, ' (', 1))
        and (
            not matched.in_hgnc
            or (contains(matched.gene_label, ' (') and starts_with(annotated.gene_id, 'HGNC:'))
        )
left join places on coalesce(annotated.gene_id, matched.gene_id) = places.gene_id
{%- endmacro %}
