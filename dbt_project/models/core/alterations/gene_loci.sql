{{ config(meta={'is_lookup': true}) }}

with transcripts as (
    select distinct
        gene_id,
        symbol,
        own_symbol,
        transcript_id
    from {{ ref('coding_parts') }}
),

loci as (
    select
        transcripts.gene_id,
        min(transcripts.symbol) as symbol,
        parts.chrom,
        min(parts.start_pos) as start_pos,
        max(parts.end_pos) as end_pos,
        if(min(parts.strand) = max(parts.strand), nullif(min(parts.strand), '.'), null) as strand,
        bool_or(transcripts.symbol = transcripts.own_symbol) as has_own_name
    from transcripts
    inner join {{ source('raw', 'gene_parts') }} as parts
        on transcripts.transcript_id = coalesce(parts.transcript_id, parts.gene_id)
    group by transcripts.gene_id, parts.gene_id, parts.chrom
)

-- A gene that the annotation has twice, as on X and Y, keeps one place.
select * exclude (has_own_name)
from loci
qualify
    row_number() over (
        partition by gene_id
        order by has_own_name desc, chrom asc, end_pos - start_pos desc, start_pos asc
    ) = 1
