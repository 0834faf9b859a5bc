select
    'genomes.mutations' as role,
    reason,
    sum(n_rows) as n_rows,
    coalesce(
        min(sample_id || ' ' || example),
        (
            select min(tumours.shown_as) from {{ ref('call_samples') }} as tumours
            where tumours.sample_id is null
        )
    ) as example
from {{ ref('call_counts') }}
where fault is not null
group by reason

union all

select
    'genomes.sample_features' as role,
    'the sample is not in the sample sheet' as reason,
    count(distinct features.sample_id) as n_rows,
    min(features.sample_id) as example
from {{ source('raw', 'sample_feature_values') }} as features
anti join {{ ref('listed_samples') }} as samples on features.sample_id = samples.sample_id
having count(*) > 0
