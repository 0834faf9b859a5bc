{{ config(materialized='view') }}

-- A gene panel can show a short event only at its own genes, so each of them would be a peak. A
-- sample with a panel counts if its segments have this many markers, as those of an array do.
{% set min_markers = 50000 %}

with dense as (
    select sample_id from {{ ref('segments') }}
    group by sample_id
    having sum(n_markers) >= {{ min_markers }}
)

select
    subtype,
    min(sample_id) as sample_id
from {{ ref('assayed_samples') }}
where has_segments and (panel is null or sample_id in (select dense.sample_id from dense))
group by subtype, donor_id
