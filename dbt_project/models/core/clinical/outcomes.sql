{{ config(meta={'rows_from': ['merged_outcomes']}) }}

with ages as (
    select
        samples.donor_id,
        min(matches.age) as age
    from {{ ref('clinical_samples') }} as matches
    inner join {{ ref('samples') }} as samples on matches.sample_id = samples.sample_id
    group by samples.donor_id
)

select
    outcomes.donor_id,
    outcomes.endpoint,
    outcomes.months,
    outcomes.has_event,
    ages.age
from {{ ref('merged_outcomes') }} as outcomes
inner join ages on outcomes.donor_id = ages.donor_id
where outcomes.is_agreed
order by outcomes.endpoint, outcomes.donor_id
