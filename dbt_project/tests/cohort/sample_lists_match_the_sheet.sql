with lists as (
    select
        'genomes.panel_matrix' as role,
        sample_id
    from {{ source('raw', 'sample_panels') }}
    union all
    select
        'genomes.sequenced' as role,
        sample_id
    from {{ source('raw', 'sequenced_samples') }}
)

select
    lists.role,
    format(
        'none of its samples (such as "{}") is in the sample sheet. Use the same names in both.',
        min(lists.sample_id)
    ) as problem
from lists
left join {{ ref('listed_samples') }} as sheet on lists.sample_id = sheet.sample_id
group by lists.role
having count(sheet.sample_id) = 0
