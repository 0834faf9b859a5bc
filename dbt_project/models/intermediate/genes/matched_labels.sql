with matched as (
    {{ match_hgnc_genes(source('raw', 'label_rows')) }}
)

select
    labels.role,
    labels.file,
    labels.gene_label,
    matched.gene_id,
    labels.tier,
    lower(labels.cancer_role) as cancer_role,
    labels.cohort,
    case when labels.gene_label is null then 'no gene named' else matched.reason end as reason
from {{ source('raw', 'label_rows') }} as labels
left join matched on labels.gene_label = matched.gene_label
