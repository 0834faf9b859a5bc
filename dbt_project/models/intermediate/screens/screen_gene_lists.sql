{{ config(meta={'rows_from': ['related_labels', 'control_labels']}) }}

with listed as (
    select
        role,
        file,
        gene_label,
        gene_label as partner_label
    from {{ source('raw', 'control_labels') }}
    union all
    select
        role,
        file,
        gene_label_1 as gene_label,
        gene_label_2 as partner_label
    from {{ source('raw', 'related_labels') }}
),

measured as (
    select gene_id from {{ ref('matrix_gene_matches') }}
    where reason is null
),

matches as (
    select
        gene_label,
        gene_id,
        case
            when reason is not null then reason
            when not in_hgnc and gene_id not in (select measured.gene_id from measured)
                then 'gene in neither HGNC nor a matrix'
        end as reason
    from {{ ref('screen_gene_matches') }}
),

resolved as (
    select
        listed.role,
        listed.file,
        array_to_string(list_sort(list_distinct([listed.gene_label, listed.partner_label])), ', ')
            as example,
        genes.gene_id,
        partners.gene_id as partner_id,
        case
            when listed.gene_label is null or listed.partner_label is null then 'no gene named'
            else coalesce(genes.reason, partners.reason)
        end as own_fault
    from listed
    left join matches as genes on listed.gene_label = genes.gene_label
    left join matches as partners on listed.partner_label = partners.gene_label
)

select
    * exclude (own_fault),
    case
        when own_fault is not null then own_fault
        when role = 'screens.related_genes' and gene_id = partner_id then 'gene paired with itself'
        when
            row_number() over (
                partition by
                    role, least(gene_id, partner_id), greatest(gene_id, partner_id), own_fault
                order by example
            ) > 1
            then 'listed before'
    end as reason
from resolved
