-- Without a CDS, a first or last exon is partly untranslated. It counts for this many bases, for
-- its share of a typical protein, or for as far as coding calls lie apart in it, if that is more.
{% set end_exon_bases, typical_bases = 200, 1200 %}

with parts as (
    select
        *,
        is_cds or (has_intron_before and has_intron_after) as is_coding,
        count(*) over (partition by gene_id, chrom, transcript_id) as n_exons
    from {{ ref('coding_parts') }}
),

end_exons as (
    select distinct
        gene_id,
        start_pos,
        end_pos
    from parts
    where not is_coding and end_pos - start_pos > {{ end_exon_bases }}
),

spans as (
    select
        exons.*,
        max(calls.position) - min(calls.position) as span
    from end_exons as exons
    inner join {{ ref('mutation_genes') }} as calls
        on
            exons.gene_id = calls.gene_id
            and exons.start_pos < calls.position
            and exons.end_pos >= calls.position
    group by all
)

select
    parts.gene_id,
    parts.chrom,
    min(parts.start_pos) as start_pos,
    count(*) as n_exons,
    sum(parts.end_pos - parts.start_pos)::bigint as exon_length,
    sum(least(
        parts.end_pos - parts.start_pos,
        if(
            parts.is_coding,
            null,
            greatest({{ end_exon_bases }}, {{ typical_bases }} // parts.n_exons, spans.span)
        )
    ))::bigint as coding_length
from parts
left join spans
    on
        parts.gene_id = spans.gene_id
        and parts.start_pos = spans.start_pos
        and parts.end_pos = spans.end_pos
group by parts.gene_id, parts.chrom, parts.transcript_id
qualify
    row_number() over (
        partition by parts.gene_id
        order by coding_length desc, parts.chrom asc, parts.transcript_id asc
    ) = 1
