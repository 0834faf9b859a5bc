with tumours as (
    select * from {{ ref('call_samples') }}
),

files as (
    select distinct
        file_index,
        file
    from tumours
),

counts as (
    select
        files.file,
        counts.sample_id,
        counts.n_rows,
        coalesce(counts.fault, 'repeated') not in ('repeated', 'overruled', 'second_gene')
            as is_lost,
        coalesce('FILTER is ' || counts.failed_filter, counts.reason) as reason
    from {{ ref('call_counts') }} as counts
    inner join files on counts.file_index = files.file_index
),

-- What a file's reader left out never reached the counts.
file_counts as (
    select
        file,
        is_lost,
        reason,
        sum(n_rows) as n_rows
    from counts
    group by all
    union all
    select
        sources.file,
        true as is_lost,
        'the rows hold no call of a tumour on a chromosome' as reason,
        sum(sources.n_rows) - (
            select coalesce(sum(counts.n_rows), 0) from counts
            where counts.file = sources.file
        ) as n_rows
    from {{ ref('sources') }} as sources
    where sources.role = 'genomes.mutations'
    group by sources.file
),

sample_counts as (
    select
        sample_id,
        reason,
        sum(n_rows) as n_rows
    from counts
    group by all
)

select
    'genomes.samples' as role,
    sheet.sample_id as subject,
    case
        when count(sample_counts.reason) > 0
            then
                'samples that lost every call, chiefly because '
                || first(
                    sample_counts.reason
                    order by sample_counts.n_rows desc, sample_counts.reason asc
                )
        when sheet.sample_id in (select tumours.sample_id from tumours)
            then 'samples whose files hold no call of theirs'
        else 'listed samples that no file of calls has'
    end as warning
from {{ ref('listed_samples') }} as sheet
left join sample_counts on sheet.sample_id = sample_counts.sample_id
group by sheet.sample_id
-- Kept calls have no reason.
having count(sample_counts.reason) = count(sample_counts.n_rows)

union all

select
    'genomes.mutations' as role,
    file as subject,
    'files that lost most of their calls, chiefly because '
    || first(reason order by n_rows desc, reason asc) filter (where is_lost) as warning
from file_counts
group by file
having sum(n_rows) filter (where is_lost) > sum(n_rows) / 2
