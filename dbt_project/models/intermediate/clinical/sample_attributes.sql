with cells as (
    select
        matches.sample_id,
        cells.attribute,
        cells.value,
        cells.number
    from {{ source('raw', 'clinical_values') }} as cells
    inner join {{ ref('clinical_samples') }} as matches
        on cells.file_index = matches.file_index and cells.line = matches.line
    where matches.sample_id is not null
    -- A sample's own value stands before its donor's.
    qualify
        matches.is_of_sample
        = bool_or(matches.is_of_sample) over (partition by matches.sample_id, cells.attribute)
)

select
    sample_id,
    attribute,
    min(value) as value,
    min(number) as number,
    min(lower(value)) = max(lower(value)) as is_agreed
from cells
group by sample_id, attribute
