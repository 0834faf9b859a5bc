-- Segments' reach is rounded outwards to this many bases, so that most samples' reach is the same.
{% set step = 1000000 %}

with reaches as (
    select
        sample_id,
        chrom,
        min(start_pos) // {{ step }} * {{ step }} as start_pos,
        (max(end_pos) // {{ step }} + 1) * {{ step }} as end_pos
    from {{ ref('segments') }}
    where chrom != 'Y'
    group by sample_id, chrom
),

chromosomes as (
    select distinct chrom from {{ ref('testable_genes') }}
),

assays as (
    select distinct
        samples.sample_id,
        chromosomes.chrom,
        samples.coverage,
        samples.panel,
        kinds.fusion_testing,
        files.file_index || '/' || files.gene_set as gene_set,
        reaches.start_pos as reach_start,
        reaches.end_pos as reach_end
    from {{ ref('samples') }} as samples
    inner join {{ ref('sample_assays') }} as kinds on samples.sample_id = kinds.sample_id
    cross join chromosomes
    left join {{ ref('alteration_samples') }} as files
        on samples.sample_id = files.sample_id and files.holds = 'gene calls'
    -- Discrete calls outrank segments.
    left join reaches
        on
            if(kinds.has_segments and not kinds.has_gene_calls, samples.sample_id, null)
            = reaches.sample_id
            and chromosomes.chrom = reaches.chrom
)

select
    *,
    dense_rank() over (
        order by chrom, coverage, panel, fusion_testing, gene_set, reach_start, reach_end
    )::integer as scope_id
from assays
