with settings as (
    select
        build.build,
        size.window_size
    from {{ source('settings', 'genome_build') }} as build
    cross join {{ source('settings', 'window_size') }} as size
),

-- IGK, IGH and IGL, which healthy B cells rearrange and hypermutate.
known_loci (build, chrom, start_pos, end_pos) as (
    values
    ('GRCh37', '2', 89156873, 90274235),
    ('GRCh37', '14', 106032613, 107288051),
    ('GRCh37', '22', 22380473, 23265085),
    ('GRCh38', '2', 88857360, 90235368),
    ('GRCh38', '14', 105586436, 106879844),
    ('GRCh38', '22', 22026075, 22922913)
),

immunoglobulin_loci as (
    select known_loci.*
    from known_loci
    inner join settings on known_loci.build = settings.build
),

pieces as (
    select
        sectors.chrom,
        sectors.sector,
        sectors.start_pos,
        sectors.end_pos,
        settings.window_size,
        unnest(range(
            sectors.start_pos // settings.window_size * settings.window_size,
            sectors.end_pos,
            settings.window_size
        )) as window_start
    from {{ ref('sectors') }} as sectors
    inner join {{ ref('chromosomes') }} as chromosomes on sectors.chrom = chromosomes.chrom
    cross join settings
    where chromosomes.is_autosome
),

clipped as (
    select
        chrom,
        sector,
        window_start,
        least(end_pos, window_start + window_size) - greatest(start_pos, window_start) as bases
    from pieces
),

windows as (
    select
        chrom,
        window_start::integer as start_pos,
        (window_start + sum(bases))::integer as end_pos,
        {% for sector in ['exonic', 'intronic', 'annotated', 'dark'] %}
            sum(if(sector = '{{ sector }}', bases, 0))::bigint as {{ sector }}_bases,
        {% endfor %}
        (row_number() over (order by chrom::integer, window_start) - 1)::integer as window_index
    from clipped
    group by chrom, window_start
)

select
    windows.*,
    loci.chrom is not null as is_immunoglobulin
from windows
left join immunoglobulin_loci as loci
    on
        windows.chrom = loci.chrom
        and windows.start_pos < loci.end_pos
        and windows.end_pos > loci.start_pos
