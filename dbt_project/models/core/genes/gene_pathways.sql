select
    pathway_id,
    min(pathway) as pathway,
    gene_id
from {{ ref('matched_pathways') }}
where reason is null
group by pathway_id, gene_id
