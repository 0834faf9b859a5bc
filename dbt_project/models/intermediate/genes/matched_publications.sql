with labels as (
    select
        role,
        file,
        gene_label,
        count(*) as n_rows
    from {{ source('raw', 'publication_rows') }}
    group by role, file, gene_label
),

matched as (
    {{ match_hgnc_genes('labels') }}
)

select
    labels.*,
    matched.gene_id,
    case when labels.gene_label is null then 'no gene named' else matched.reason end as reason
from labels
left join matched on labels.gene_label = matched.gene_label
