-- Two callers place one breakpoint within this many bases of each other.
{% set tolerance = 100 %}

with file_rows as (
    {{ with_samples(source('raw', 'junction_rows'), 'junctions') }}
),

junctions as (
    select distinct * exclude (sample_label, shown_as) from file_rows
    where sample_id is not null
)

select
    junctions.sample_id,
    junctions.chrom1,
    junctions.position1,
    junctions.strand1,
    junctions.chrom2,
    junctions.position2,
    junctions.strand2,
    case
        when junctions.is_insertion then 'insertion'
        when junctions.chrom2 is null then 'single breakend'
        when junctions.chrom1 != junctions.chrom2 then 'translocation'
        when junctions.strand1 = junctions.strand2 then 'inversion'
        when junctions.strand1 || junctions.strand2 = '+-' then 'deletion'
        when junctions.strand1 || junctions.strand2 = '-+' then 'duplication'
        else 'unknown'
    end as kind
from junctions
anti join junctions as earlier
    on
        junctions.sample_id = earlier.sample_id
        and junctions.chrom1 = earlier.chrom1
        and junctions.chrom2 is not distinct from earlier.chrom2
        and junctions.strand1 is not distinct from earlier.strand1
        and junctions.strand2 is not distinct from earlier.strand2
        and junctions.file_index > earlier.file_index
        and abs(junctions.position1 - earlier.position1) <= {{ tolerance }}
        and coalesce(abs(junctions.position2 - earlier.position2), 0) <= {{ tolerance }}
order by all
