-- A line may have several screens or replicates, but none of them may be there twice.
select
    file,
    format(
        '{} is there twice, in {} {} and {} (as {}). Remove or rename one',
        case when is_one_of_several then line_label else model_id end,
        case when bool_or(lines_in_rows) then 'lines' else 'columns' end,
        min(number_in_file),
        max(number_in_file),
        string_agg(distinct line_label, ' and ' order by line_label)
    ) as problem
from {{ ref('screen_file_lines') }}
where position is not null and line_label is not null
group by role, file, file_index, case when is_one_of_several then line_label else model_id end
having count(*) > 1
