with genes as (
    select * from {{ ref('genome_genes') }}
),

-- Each interval claims its bases for a sector, and the first of these four claims wins.
claims as (
    select distinct
        parts.chrom,
        parts.start_pos,
        parts.end_pos,
        'exonic' as sector
    from {{ source('raw', 'gene_parts') }} as parts
    inner join genes on parts.gene_id = genes.annotation_id and parts.chrom = genes.chrom
    where parts.feature = 'exon' and genes.is_genic
    union all
    select
        chrom,
        start_pos,
        end_pos,
        case when is_genic then 'intronic' else 'annotated' end as sector
    from genes
    union all
    select
        chrom,
        start_pos,
        end_pos,
        'annotated' as sector
    from {{ source('raw', 'regulatory_features') }}
    union all
    select
        chrom,
        0 as start_pos,
        length as end_pos,
        'dark' as sector
    from {{ ref('chromosomes') }}
),

edges as (
    select
        chrom,
        sector,
        unnest([start_pos, end_pos]) as position,
        unnest([1, -1]) as step
    from claims
),

steps as (
    select
        chrom,
        position,
        sum(step) filter (where sector = 'exonic')::integer as exonic,
        sum(step) filter (where sector = 'intronic')::integer as intronic,
        sum(step) filter (where sector = 'annotated')::integer as annotated,
        sum(step) filter (where sector = 'dark')::integer as dark
    from edges
    group by chrom, position
),

-- A running sum of steps counts the claims that are open. None is, past the chromosome's end.
pieces as (
    select
        chrom,
        position,
        case
            when sum(exonic) over so_far > 0 then 'exonic'
            when sum(intronic) over so_far > 0 then 'intronic'
            when sum(annotated) over so_far > 0 then 'annotated'
            when sum(dark) over so_far > 0 then 'dark'
        end as sector
    from steps
    window so_far as (partition by chrom order by position rows unbounded preceding)
),

changes as (
    select * from pieces
    qualify sector is distinct from lag(sector) over (partition by chrom order by position)
)

select
    chrom,
    position as start_pos,
    lead(position) over (partition by chrom order by position) as end_pos,
    sector
from changes
qualify end_pos is not null
order by chrom, start_pos
