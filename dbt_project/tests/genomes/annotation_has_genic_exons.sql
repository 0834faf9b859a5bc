select
    'genomes.annotation' as role,
    'no exon belongs to a protein-coding gene, so nothing would be exonic. Use a file with exon '
    || 'rows and gene_biotype or gene_type, such as those of Ensembl and GENCODE.' as problem
from {{ ref('sectors') }}
having count(*) > 0 and count(*) filter (where sector = 'exonic') = 0
