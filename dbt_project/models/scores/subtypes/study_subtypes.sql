with studied as (
    select distinct subtype from {{ ref('subtype_splits') }}
)

select
    samples.subtype,
    count(*) as n_samples,
    count(distinct samples.donor_id) as n_donors,
    studied.subtype is not null as is_studied,
    -- The publication's advice.
    count(distinct samples.donor_id) >= 50 as has_advised_donors
from {{ ref('samples') }} as samples
left join studied on samples.subtype = studied.subtype
where samples.subtype is not null
group by samples.subtype, studied.subtype
