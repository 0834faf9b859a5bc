{{ config(materialized='view') }}

select
    sample_id,
    donor_id,
    -- `all` is the name of the whole cohort.
    case when subtype = 'all' then 'all (subtype)' else subtype end as subtype,
    batch,
    panel,
    coverage
from {{ ref('samples') }}
where coverage != 'none'
