{{ config(meta={'is_lookup': true}) }}

select
    arm as symbol,
    {{ place('chrom', 'start_pos') }} as start_place,
    {{ place('chrom', 'end_pos') }} as end_place
from {{ ref('chromosome_arms') }}
