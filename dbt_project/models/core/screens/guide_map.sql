select
    guide,
    gene_id,
    coalesce(max(n_alignments), max(total_alignments)) as n_alignments,
    max(total_alignments) as total_alignments
from {{ ref('guide_map_rows') }}
where reason is null
group by guide, gene_id
union all
select
    guide,
    gene_id,
    1 as n_alignments,
    1 as total_alignments
from {{ ref('own_guides') }}
where dataset = 'primary' and list_count(profile) > 0
order by gene_id, guide
