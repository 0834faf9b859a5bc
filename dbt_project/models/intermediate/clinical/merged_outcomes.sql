{{ config(meta={'rows_from': ['donor_outcomes']}) }}

-- Donors who were merged for their shared calls may be a swap. If they differ, neither is used.
select
    samples.donor_id,
    outcomes.endpoint,
    min(outcomes.months) as months,
    bool_or(outcomes.has_event) as has_event,
    min(outcomes.months) = max(outcomes.months)
    and bool_or(outcomes.has_event) = bool_and(outcomes.has_event) as is_agreed
from {{ ref('donor_outcomes') }} as outcomes
inner join {{ ref('samples') }} as samples on outcomes.donor_id = samples.listed_donor_id
where outcomes.is_agreed
group by samples.donor_id, outcomes.endpoint
