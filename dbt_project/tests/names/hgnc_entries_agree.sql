select
    'gene_names' as role,
    gene_id || ' has several rows that differ. Keep one, or download the table again' as problem
from {{ ref('hgnc_genes') }}
group by gene_id
having count(*) > 1
