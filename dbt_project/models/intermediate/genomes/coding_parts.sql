with genes as (
    select
        gene_id as annotation_id,
        coalesce(min(symbol) filter (where feature = 'gene'), min(symbol), gene_id) as own_symbol,
        own_symbol || ' (' || annotation_id || ')' as gene_label
    from {{ source('raw', 'gene_parts') }}
    group by gene_id
    having bool_or(biotype = 'protein_coding')
),

matched as (
    {{ match_genes('genes') }}
),

-- The best that a gene has: the CDS of coding transcripts, down to the exons of any transcript.
parts as (
    select
        *,
        2 * (feature = 'CDS')::integer
        + coalesce(transcript_biotype in ('protein_coding', 'mRNA'), true)::integer as preference
    from {{ source('raw', 'gene_parts') }}
    where feature in ('exon', 'CDS')
    qualify preference = max(preference) over (partition by gene_id)
)

select
    coalesce(matched.gene_id, 'SYMBOL:' || genes.own_symbol) as gene_id,
    coalesce(matched.symbol, genes.own_symbol) as symbol,
    genes.own_symbol,
    coalesce(parts.transcript_id, genes.annotation_id) as transcript_id,
    parts.chrom,
    parts.start_pos,
    parts.end_pos,
    parts.feature = 'CDS' as is_cds,
    parts.start_pos > min(parts.start_pos) over transcript as has_intron_before,
    parts.end_pos < max(parts.end_pos) over transcript as has_intron_after
from parts
inner join genes on parts.gene_id = genes.annotation_id
inner join matched on genes.gene_label = matched.gene_label
window transcript as (partition by parts.gene_id, parts.chrom, parts.transcript_id)
