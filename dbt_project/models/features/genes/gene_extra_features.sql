with stringencies as (
    select distinct stringency from {{ ref('ohnologs') }}
)

select
    genes.gene_id,
    'ohnologs: ' || stringencies.stringency as feature,
    'ohnologs' as feature_group,
    (ohnologs.gene_id is not null)::double as value,
    null::varchar as category
from {{ ref('coding_genes') }} as genes
cross join stringencies
left join {{ ref('ohnologs') }} as ohnologs
    on genes.gene_id = ohnologs.gene_id and stringencies.stringency = ohnologs.stringency
