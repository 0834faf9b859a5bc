{{ config(meta={'is_lookup': true}) }}

-- Where the long arm begins, in Mb, by UCSC's cytobands.
with centromeres (chrom, in_grch37, in_grch38) as (
    values
    ('1', 125.0, 123.4), ('2', 93.3, 93.9), ('3', 91.0, 90.9), ('4', 50.4, 50.0),
    ('5', 48.4, 48.8), ('6', 61.0, 59.8), ('7', 59.9, 60.1), ('8', 45.6, 45.2),
    ('9', 49.0, 43.0), ('10', 40.2, 39.8), ('11', 53.7, 53.4), ('12', 35.8, 35.5),
    ('13', 17.9, 17.7), ('14', 17.6, 17.2), ('15', 19.0, 19.0), ('16', 36.6, 36.8),
    ('17', 24.0, 25.1), ('18', 17.2, 18.5), ('19', 26.5, 26.2), ('20', 27.5, 28.1),
    ('21', 13.2, 12.0), ('22', 14.7, 15.0)
),

divided as (
    select
        chromosomes.chrom,
        chromosomes.length,
        (if(settings.build = 'GRCh38', centromeres.in_grch38, centromeres.in_grch37) * 1e6)::integer
            as centromere
    from {{ ref('chromosomes') }} as chromosomes
    inner join centromeres on chromosomes.chrom = centromeres.chrom
    cross join {{ source('settings', 'genome_build') }} as settings
)

select
    chrom,
    chrom || 'p' as arm,
    0 as start_pos,
    centromere as end_pos
from divided
-- The short arms of these hold only repeats.
where chrom not in ('13', '14', '15', '21', '22')

union all

select
    chrom,
    chrom || 'q' as arm,
    centromere as start_pos,
    length as end_pos
from divided
