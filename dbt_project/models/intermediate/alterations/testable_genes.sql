with genes as (
    select gene_id from {{ ref('gene_loci') }}
    union
    select gene_id from {{ ref('gene_alterations') }}
    union
    select gene_id from {{ ref('panel_genes') }}
    union
    select gene_id from {{ ref('alteration_genes') }}
)

select
    genes.gene_id,
    coalesce(loci.chrom, 'unplaced') as chrom,
    loci.start_pos,
    loci.end_pos
from genes
left join {{ ref('gene_loci') }} as loci on genes.gene_id = loci.gene_id
where genes.gene_id is not null
