select
    chrom,
    start_pos,
    end_pos,
    band
from {{ source('raw', 'bands') }}
order by chrom, start_pos
