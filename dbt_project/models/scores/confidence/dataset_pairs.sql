{{ config(meta={'rows_from': ['profile_pairs']}) }}

select
    pairs.gene_id,
    genes.symbol,
    pairs.comparison as dataset,
    {{ agreement_metrics('pairs') }}
from {{ ref('profile_pairs') }} as pairs
inner join {{ ref('screened_genes') }} as genes on pairs.gene_id = genes.gene_id
where pairs.comparison != 'guides'
order by pairs.gene_id, pairs.comparison
