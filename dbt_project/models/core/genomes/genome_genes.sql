-- A gene reaches over all its parts, since some files have no rows for the genes themselves.
with genes as (
    select
        gene_id,
        chrom,
        coalesce(min(symbol) filter (where feature = 'gene'), min(symbol)) as symbol,
        coalesce(min(biotype) filter (where feature = 'gene'), min(biotype)) as biotype,
        bool_or(feature = 'CDS') as has_cds,
        min(start_pos) as start_pos,
        max(end_pos) as end_pos
    from {{ source('raw', 'gene_parts') }}
    group by gene_id, chrom
)

select
    -- The pseudoautosomal genes have one ID on X and on Y in some files.
    case
        when row_number() over (partition by gene_id order by chrom) = 1 then gene_id
        else gene_id || '_' || chrom
    end as gene_key,
    gene_id as annotation_id,
    symbol,
    biotype,
    coalesce(
        biotype in ('protein_coding', 'processed_transcript') or ends_with(biotype, '_gene'),
        has_cds
    ) as is_genic,
    chrom,
    start_pos,
    end_pos
from genes
order by chrom, start_pos, gene_key
