select
    genes.gene_id,
    coalesce(sum(papers.publications), count(distinct papers.pubmed_id))::bigint as publications
from {{ source('raw', 'publication_rows') }} as papers
inner join {{ ref('matched_publications') }} as genes on papers.gene_label = genes.gene_label
where genes.reason is null
group by genes.gene_id
