with verdicts as (
    select
        reason,
        concat_ws(' ', guide, gene_label) as example
    from {{ ref('counted_guides') }}
    union all
    select
        reason || ' (samples)' as reason,
        sample as example
    from {{ ref('judged_samples') }}
    union all
    select
        'guide with too few reads in its reference' as reason,
        guide as example
    from {{ ref('own_guides') }}
    where list_count(profile) = 0
    union all
    select
        'failed: ' || reason || ' (' || level || 's)' as reason,
        coalesce(replicate, screen) as example
    from {{ ref('screen_quality') }}
)

select
    'screens.read_counts' as role,
    reason,
    count(*) as n_rows,
    min(example) as example
from verdicts
where reason is not null
group by reason
