{% set bin_size = 4096 %}

with regions as (
    select
        *,
        max(end_pos) over (
            partition by panel, chrom order by start_pos, end_pos
            rows between unbounded preceding and 1 preceding
        ) as reached
    from {{ source('raw', 'panel_rows') }}
    where chrom is not null
),

-- Probes overlap, so each keeps only the bases that no earlier one has.
disjoint as (
    select
        panel,
        chrom,
        greatest(start_pos, reached) as start_pos,
        end_pos
    from regions
    where end_pos > greatest(start_pos, reached)
),

parts as (
    select * from {{ ref('coding_parts') }}
    where chrom in (select disjoint.chrom from disjoint)
),

binned_regions as ({{ binned('disjoint', bin_size) }}),

binned_parts as ({{ binned('parts', bin_size) }}),

transcripts as (
    select
        regions.panel,
        parts.gene_id,
        parts.symbol,
        sum(least(regions.end_pos, parts.end_pos) - greatest(regions.start_pos, parts.start_pos))
            as n_covered
    from binned_regions as regions
    inner join binned_parts as parts
        on
            regions.chrom = parts.chrom
            and regions.bin = parts.bin
            and regions.start_pos < parts.end_pos
            and regions.end_pos > parts.start_pos
    -- An overlap counts once, in the bin where it begins.
    where greatest(regions.start_pos, parts.start_pos) // {{ bin_size }} = regions.bin
    group by regions.panel, parts.gene_id, parts.symbol, parts.chrom, parts.transcript_id
),

genes as (
    select
        panel,
        gene_id,
        symbol,
        'list' as source,
        null::bigint as covered_bases
    from {{ ref('panel_labels') }}
    where gene_id is not null
    union all
    select
        panel,
        gene_id,
        symbol,
        'regions' as source,
        n_covered as covered_bases
    from transcripts
)

select
    panel,
    gene_id,
    min(symbol) as symbol,
    max(source) as source,
    max(covered_bases)::bigint as covered_bases
from genes
group by panel, gene_id
