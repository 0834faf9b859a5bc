with measured as (
    select
        model_id,
        bool_or(dataset = 'read_counts') as is_own,
        is_own
        or bool_or(dataset in ('primary', 'second_crispr', 'rnai', 'guide_lfc')) as is_screened
    from {{ ref('screen_file_lines') }}
    where reason is null
    group by model_id
)

select
    model_id,
    is_screened,
    is_own,
    (row_number() over (order by is_screened desc, model_id asc) - 1)::integer as position
from measured
