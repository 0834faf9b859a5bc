with members as (
    select
        stringency,
        unnest([first_id, second_id]) as gene_id
    from {{ ref('matched_ohnologs') }}
)

select distinct
    stringency,
    gene_id
from members
where gene_id is not null
