with reasons (fault, reason) as (
    values
    ('failed', 'FILTER is neither PASS nor missing'),
    ('inherited', 'germline, or also in the genotype of the matched normal'),
    ('repeated', 'the call repeats another of the same sample'),
    ('common', 'common in the population (max_population_af)'),
    ('synonymous', 'synonymous, start-retained or stop-retained')
),

filtered_calls as (
    select
        fault,
        count(*) as n_rows,
        min(concat(sample_id, ' ', chrom, ':', position, ' ', ref, '>', alt)) as example
    from {{ ref('judged_calls') }}
    where fault != 'unlisted'
    group by fault
)

select
    'genomes.mutations' as role,
    reasons.reason,
    filtered_calls.n_rows,
    filtered_calls.example
from filtered_calls
inner join reasons on filtered_calls.fault = reasons.fault

union all

select
    'genomes.mutations' as role,
    'the sample is not in the sample sheet' as reason,
    sum(n_calls) as n_rows,
    min(shown_as) as example
from {{ ref('call_samples') }}
where sample_id is null
having count(*) > 0

union all

select
    'genomes.sample_features' as role,
    'the sample is not in the sample sheet' as reason,
    count(distinct features.sample_id) as n_rows,
    min(features.sample_id) as example
from {{ source('raw', 'sample_feature_values') }} as features
anti join {{ source('raw', 'samples') }} as samples on features.sample_id = samples.sample_id
having count(*) > 0
