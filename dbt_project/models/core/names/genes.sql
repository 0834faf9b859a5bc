with genes as (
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
    union all by name
    select
        gene_id,
        symbol,
        entrez_id,
        ensembl_id,
        in_hgnc
    from {{ ref('screened_genes') }}
    where not in_hgnc
)

select
    genes.gene_id,
    genes.symbol,
    genes.name,
    genes.entrez_id,
    genes.ensembl_id,
    genes.is_protein_coding,
    coalesce(genes.chrom, rtrim(guides.chrom_arm, 'pq')) as chrom,
    coalesce(genes.chrom_arm, guides.chrom_arm) as chrom_arm,
    genes.in_hgnc
from genes
left join {{ ref('guide_gene_arms') }} as guides
    on
        genes.gene_id = guides.gene_id
        and (genes.chrom is null or genes.chrom = rtrim(guides.chrom_arm, 'pq'))
order by genes.symbol, genes.gene_id
