with memberships as (
    select
        donor_id,
        unnest([subtype, 'all']) as subtype
    from {{ ref('cohort_samples') }}
)

select
    subtype,
    count(distinct donor_id) as n_donors
from memberships
where subtype is not null
group by subtype
