with drops as (
    select * from {{ source('raw', 'reader_dropped') }}
    union all
    select * from {{ ref('counts_dropped') }}
    union all
    select * from {{ ref('genes_dropped') }}
    union all
    select * from {{ ref('screens_dropped') }}
    union all
    select * from {{ ref('genomes_dropped') }}
    union all
    select * from {{ ref('alterations_dropped') }}
    union all
    select
        'genomes.samples' as role,
        'the sample has no calls (it is kept, with zero loads)' as reason,
        count(*) as n_rows,
        min(sample_id) as example
    from {{ ref('samples') }}
    where n_mutations = 0
)

select
    role,
    reason,
    sum(n_rows)::bigint as n_rows,
    min(example) as example
from drops
where n_rows > 0
group by role, reason
order by role, reason
