{% set n_bins = 50 %}

with counts as (
    select
        genes.gene_id,
        coalesce(papers.publications, 0) as publications
    from {{ ref('coding_genes') }} as genes
    left join {{ ref('gene_publications') }} as papers on genes.gene_id = papers.gene_id
    qualify count(papers.gene_id) over () > 0
)

-- By rank rather than ntile, so that genes with the same count share a bin.
select
    gene_id,
    publications,
    (1 + {{ n_bins }} * (rank() over (order by publications) - 1) // count(*) over ())::integer
        as study_bin
from counts
