{{ config(meta={'rows_from': ['window_ranks']}) }}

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
        ranked.sector,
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

-- Where the sector has exons, the window's signal is likelier a mutated gene's than a long one's.
hits as (
    select
        ranked.sector,
        ranked.window_index,
        genes.symbol as name,
        count(*) as n_calls
    from ranked
    inner join {{ ref('gene_axis') }} as genes
        on
            ranked.chrom = genes.chrom
            and ranked.start_pos < genes.end_pos
            and ranked.end_pos > genes.start_pos
    inner join {{ ref('coded_calls') }} as calls on genes.gene_index = calls.gene_index
    inner join {{ ref('sample_axis') }} as axis on calls.sample_index = axis.sample_index
    inner join {{ ref('samples') }} as samples
        on axis.sample_id = samples.sample_id and ranked.subtype = samples.subtype
    where
        ranked.sector in ('exonic', 'genic', 'non_dark', 'genome')
        and calls.place - genes.start_place + genes.start_pos
        between ranked.start_pos and ranked.end_pos - 1
    group by all
),

nearest as (
    select
        gaps.sector,
        gaps.window_index,
        array_to_string(
            min_by(gaps.name, (-coalesce(hits.n_calls, 0), gaps.gap, gaps.name), 3), ', '
        ) as nearest_genes,
        greatest(min(gaps.gap), 0) as nearest_gene_distance
    from gaps
    left join hits
        on
            gaps.sector = hits.sector
            and gaps.window_index = hits.window_index
            and gaps.name = hits.name
    group by all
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
left join nearest on ranked.sector = nearest.sector and ranked.window_index = nearest.window_index
