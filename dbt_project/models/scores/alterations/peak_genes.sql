select
    peaks.subtype,
    peaks.kind,
    peaks.chrom,
    peaks.summit,
    genes.gene_id,
    genes.symbol,
    greatest(genes.start_pos - peaks.summit, peaks.summit - genes.end_pos + 1, 0) as distance,
    peaks.fdr
from {{ ref('found_peaks') }} as peaks
inner join {{ ref('gene_loci') }} as genes
    on
        peaks.chrom = genes.chrom
        and peaks.start_pos < genes.end_pos
        and peaks.end_pos > genes.start_pos
order by peaks.subtype, peaks.fdr, peaks.kind, peaks.chrom, peaks.summit, distance, genes.gene_id
