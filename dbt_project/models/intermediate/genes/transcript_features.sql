with kept as (
    select
        loci.gene_id,
        transcripts.*
    from {{ source('raw', 'transcript_rows') }} as transcripts
    inner join {{ ref('matched_transcripts') }} as loci
        on transcripts.source_gene = loci.source_gene
    where loci.reason is null
),

parts as (
    -- BioMart repeats a row for each value of any other attribute, such as a GO term.
    select distinct
        gene_id,
        transcript_id,
        transcript_length,
        coalesce(exon, exon_start::varchar) as exon,
        exon_end - exon_start + 1 as exon_length,
        -- Without transcript IDs, only their lengths tell transcripts apart.
        coalesce(transcript_id, transcript_length::varchar) as transcript_key
    from kept
),

transcripts as (
    select
        gene_id,
        max(transcript_id) as transcript_id,
        coalesce(max(transcript_length), sum(exon_length)) as bases,
        nullif(count(distinct exon), 0) as n_exons
    from parts
    where transcript_key is not null
    group by gene_id, transcript_key
),

by_transcripts as (
    select
        gene_id,
        nullif(count(transcript_id), 0) as n_transcripts,
        avg(bases) as transcript_length_mean,
        -- From exact sums, so that the order of rows cannot change the last digit.
        sqrt(
            (count(bases) * sum(bases * bases) - sum(bases) * sum(bases))
            / nullif(count(bases) * (count(bases) - 1), 0)
        ) as transcript_length_sd,
        min(bases) as transcript_length_min,
        max(bases) as transcript_length_max,
        max(n_exons) as exon_count
    from transcripts
    group by gene_id
),

by_gene as (
    select
        gene_id,
        max(gc_content) as gc_content,
        max(gene_end) - min(gene_start) + 1 as gene_length,
        max(transcript_count) as stated_transcripts
    from kept
    group by gene_id
)

select
    by_gene.gene_id,
    by_gene.gc_content,
    by_gene.gene_length::double as gene_length,
    coalesce(by_gene.stated_transcripts, by_transcripts.n_transcripts)::double as transcript_count,
    by_transcripts.transcript_length_mean,
    by_transcripts.transcript_length_sd,
    by_transcripts.transcript_length_min::double as transcript_length_min,
    by_transcripts.transcript_length_max::double as transcript_length_max,
    by_transcripts.exon_count::double as exon_count
from by_gene
left join by_transcripts on by_gene.gene_id = by_transcripts.gene_id
