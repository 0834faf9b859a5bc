with ages as (
    select
        samples.donor_id,
        min(matches.age) as age
    from {{ ref('clinical_samples') }} as matches
    inner join {{ ref('samples') }} as samples on matches.sample_id = samples.sample_id
    group by samples.donor_id
)

select
    samples.donor_id,
    outcomes.endpoint,
    min(outcomes.months) as months,
    bool_or(outcomes.has_event) as has_event,
    min(ages.age) as age
from {{ ref('donor_outcomes') }} as outcomes
inner join {{ ref('samples') }} as samples on outcomes.donor_id = samples.listed_donor_id
inner join ages on samples.donor_id = ages.donor_id
where outcomes.is_agreed
group by samples.donor_id, outcomes.endpoint
-- Donors who were merged for their shared calls may be a swap. If they differ, neither is used.
having
    min(outcomes.months) = max(outcomes.months)
    and bool_or(outcomes.has_event) = bool_and(outcomes.has_event)
order by outcomes.endpoint, samples.donor_id
