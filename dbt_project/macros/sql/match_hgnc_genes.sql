{#
`match_genes` for files that describe genes rather than screen them: a gene that HGNC lacks
has no `gene_id` here, and a `reason`.
#}
{% macro match_hgnc_genes(relation) -%}
select
    gene_label,
    case when in_hgnc then gene_id end as gene_id,
    case when in_hgnc then trust end as trust,
    case when not in_hgnc then coalesce(reason, 'gene not in HGNC') end as reason
from ({{ match_genes(relation) }}) as any_genes
{%- endmacro %}


{#
The rows of a relation with `gene_label_1` and `gene_label_2`, and for each the HGNC genes
`first_id` and `second_id`. `match_reason` says why one of the labels names none.
#}
{% macro match_gene_pairs(relation) -%}
with ends as (
    select unnest([gene_label_1, gene_label_2]) as gene_label from {{ relation }}
),

matched as ({{ match_hgnc_genes('ends') }})

select
    pairs.*,
    first_end.gene_id as first_id,
    second_end.gene_id as second_id,
    coalesce(first_end.reason, second_end.reason) as match_reason
from {{ relation }} as pairs
left join matched as first_end on pairs.gene_label_1 = first_end.gene_label
left join matched as second_end on pairs.gene_label_2 = second_end.gene_label
{%- endmacro %}
