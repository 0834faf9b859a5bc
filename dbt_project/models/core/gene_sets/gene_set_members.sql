with members as (
    select * from {{ ref('matched_gene_sets') }}
    union all
    select * from {{ ref('matched_pathways') }}
    where not exists (select 1 from {{ ref('matched_gene_sets') }})
)

select
    file as collection,
    pathway_id as gene_set_id,
    min(pathway) as gene_set,
    gene_id
from members
where reason is null
group by file, pathway_id, gene_id
order by collection, gene_set_id, gene_id
