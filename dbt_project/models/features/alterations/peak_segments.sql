{{ config(materialized='view') }}

-- X is left out, because its level depends on the donor's sex.
select
    segments.sample_id,
    segments.chrom,
    segments.start_pos,
    segments.end_pos,
    segments.log2_ratio
from {{ ref('segments') }} as segments
where segments.chrom not in ('X', 'Y') and {{ is_supported('segments') }}
