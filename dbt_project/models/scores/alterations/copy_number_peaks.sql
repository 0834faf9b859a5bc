with genes as (
    select
        members.subtype,
        members.kind,
        members.chrom,
        members.summit,
        count(*) as n_genes,
        string_agg(members.symbol, ', ' order by members.distance, members.symbol) as genes,
        min(members.symbol) filter (where members.distance = 0 and {{ is_long_gene('loci') }})
            as long_gene
    from {{ ref('peak_genes') }} as members
    inner join {{ ref('gene_loci') }} as loci on members.gene_id = loci.gene_id
    group by members.subtype, members.kind, members.chrom, members.summit
)

select
    peaks.subtype,
    peaks.kind,
    peaks.chrom,
    peaks.start_pos,
    peaks.end_pos,
    peaks.summit,
    bands.chrom || bands.band as band,
    peaks.fdr,
    peaks.score,
    peaks.n_donors,
    peaks.n_altered,
    coalesce(genes.n_genes, 0) as n_genes,
    genes.genes,
    peaks.kind = 'loss' and genes.long_gene is not null as is_in_long_gene,
    row_number() over (
        partition by peaks.subtype
        order by peaks.fdr asc, peaks.score desc, peaks.kind asc, peaks.chrom asc, peaks.summit asc
    ) as rank,
    targets.target_id,
    targets.target,
    targets.other_candidates
from {{ ref('found_peaks') }} as peaks
left join genes
    on
        peaks.subtype = genes.subtype
        and peaks.kind = genes.kind
        and peaks.chrom = genes.chrom
        and peaks.summit = genes.summit
left join {{ ref('peak_targets') }} as targets
    on
        peaks.subtype = targets.subtype
        and peaks.kind = targets.kind
        and peaks.chrom = targets.chrom
        and peaks.summit = targets.summit
left join {{ ref('cytobands') }} as bands
    on
        peaks.chrom = bands.chrom
        and peaks.summit >= bands.start_pos
        and peaks.summit < bands.end_pos
order by peaks.subtype, rank
