select
    unnest([pairs.gene_id, pairs.partner_id]) as gene_id,
    unnest([pairs.partner_id, pairs.gene_id]) as partner_id
from {{ ref('screen_gene_lists') }} as pairs
where pairs.role = 'screens.related_genes' and pairs.reason is null
