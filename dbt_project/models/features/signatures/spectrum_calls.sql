{{ config(materialized='view') }}

select
    sample_id,
    chrom,
    position,
    ref,
    alt
from {{ ref('judged_calls') }}
where fault is null or fault = 'synonymous'
