{{ config(meta={'is_lookup': true}) }}

with parts as (
    select distinct
        parts.gene_id,
        parts.start_pos,
        parts.end_pos
    from {{ ref('coding_parts') }} as parts
    inner join {{ ref('gene_loci') }} as loci on parts.gene_id = loci.gene_id
    where
        parts.chrom = loci.chrom
        and parts.start_pos < loci.end_pos
        and parts.end_pos > loci.start_pos
),

starts as (
    select
        *,
        coalesce(start_pos > max(end_pos) over earlier, true) as is_first
    from parts
    window earlier as (
        partition by gene_id order by start_pos, end_pos
        rows between unbounded preceding and 1 preceding
    )
),

numbered as (
    select
        *,
        sum(is_first::integer) over (partition by gene_id order by start_pos, end_pos) as exon
    from starts
)

select
    gene_id,
    min(start_pos) as start_pos,
    max(end_pos) as end_pos
from numbered
group by gene_id, exon
