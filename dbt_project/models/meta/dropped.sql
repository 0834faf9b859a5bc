with drops as (
    select * from {{ source('raw', 'reader_dropped') }}
    union all
    select * from {{ ref('counts_dropped') }}
    union all
    select * from {{ ref('genes_dropped') }}
    union all
    select * from {{ ref('screens_dropped') }}
    union all
    select * from {{ ref('drugs_dropped') }}
    union all
    select * from {{ ref('genomes_dropped') }}
    union all
    select * from {{ ref('alterations_dropped') }}
    union all
    select * from {{ ref('spectra_dropped') }}
    union all
    select * from {{ ref('clinical_dropped') }}
    union all
    select
        'genomes.samples' as role,
        'the sample has no calls (it is kept, with zero loads)' as reason,
        count(*) as n_rows,
        min(sample_id) as example
    from {{ ref('samples') }}
    where n_mutations = 0
    union all
    select
        'gene_names' as role,
        'repeated entry' as reason,
        count(*) - count(distinct hgnc_id) as n_rows,
        mode(hgnc_id order by hgnc_id) as example
    from {{ source('raw', 'gene_names') }}
),

totals as (
    select
        role,
        reason,
        sum(n_rows)::bigint as n_rows,
        min(example) as example
    from drops
    where n_rows > 0
    group by role, reason
),

rows_read as (
    select
        role,
        sum(n_rows) as n_rows
    from {{ ref('sources') }}
    group by role
)

select
    totals.role,
    totals.reason,
    totals.n_rows,
    totals.example,
    exists(
        select 1 from {{ ref('routine_reasons') }} as routine
        where
            totals.role like routine.role
            and totals.reason like routine.reason
            and coalesce(totals.n_rows <= routine.max_share * rows_read.n_rows, true)
    ) as is_routine
from totals
left join rows_read on totals.role = rows_read.role
order by totals.role, totals.reason
