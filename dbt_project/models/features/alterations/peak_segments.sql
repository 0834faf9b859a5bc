{{ config(materialized='view') }}

-- X is left out, because its level depends on the donor's sex.
select
    sample_id,
    chrom,
    start_pos,
    end_pos,
    log2_ratio
from {{ ref('segments') }} as segments
where chrom not in ('X', 'Y') and {{ is_supported('segments') }}
