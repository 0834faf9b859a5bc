select
    chrom,
    length,
    is_autosome
from {{ source('raw', 'assembly') }}
