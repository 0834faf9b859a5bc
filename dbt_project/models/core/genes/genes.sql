select
    gene_id,
    symbol,
    name,
    entrez_id,
    ensembl_id,
    is_protein_coding,
    chrom,
    chrom_arm,
    true as in_hgnc
from {{ ref('hgnc_genes') }}
