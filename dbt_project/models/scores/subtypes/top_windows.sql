with ranked as (
    select
        ranks.*,
        windows.chrom,
        windows.start_pos,
        windows.end_pos,
        windows.is_immunoglobulin
    from {{ ref('window_ranks') }} as ranks
    inner join {{ ref('study_windows') }} as windows on ranks.window_index = windows.window_index
),

gaps as (
    select
        ranked.window_index,
        coalesce(genes.symbol, genes.gene_key) as name,
        -- Negative where the two overlap, so that the gene sharing most bases comes first.
        min(
            greatest(genes.start_pos, ranked.start_pos) - least(genes.end_pos, ranked.end_pos)
        ) as gap
    from ranked
    inner join {{ ref('genome_genes') }} as genes on ranked.chrom = genes.chrom
    where genes.is_genic
    group by all
),

nearest as (
    select
        window_index,
        array_to_string(min_by(name, (gap, name), 3), ', ') as nearest_genes,
        greatest(min(gap), 0) as nearest_gene_distance
    from gaps
    group by window_index
)

select
    ranked.sector,
    ranked.rank,
    ranked.chrom,
    ranked.start_pos as window_start,
    ranked.end_pos as window_end,
    ranked.subtype,
    ranked.coefficient,
    ranked.mean_rank,
    ranked.splits_in_top,
    ranked.permuted_rank,
    1 - ranked.sector_bases / (ranked.end_pos - ranked.start_pos) as masked_share,
    nearest.nearest_genes,
    nearest.nearest_gene_distance,
    ranked.is_immunoglobulin
from ranked
left join nearest on ranked.window_index = nearest.window_index
