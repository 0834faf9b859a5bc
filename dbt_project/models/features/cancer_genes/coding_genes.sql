select
    gene_id,
    symbol
from {{ ref('hgnc_genes') }}
where is_protein_coding
