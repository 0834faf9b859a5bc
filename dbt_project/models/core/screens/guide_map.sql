select
    guide,
    gene_id,
    coalesce(max(n_alignments), max(total_alignments)) as n_alignments,
    max(total_alignments) as total_alignments
from {{ ref('guide_map_rows') }}
where reason is null
group by guide, gene_id
order by gene_id, guide
