{{ config(meta={'rows_from': ['drug_labels']}) }}

with known_lines as (
    select model_id from {{ source('raw', 'cell_lines') }}
    union
    select model_id from {{ ref('screen_lines') }}
),

matched as (
    select
        labels.file,
        labels.file_index,
        labels.side,
        labels.position,
        first(labels.label order by labels.preference)
        filter (labels.label is not null) as label,
        min(labels.name) as name,
        first(models.model_id order by labels.preference)
        filter (models.model_id is not null) as model_id
    from {{ source('raw', 'drug_labels') }} as labels
    left join {{ ref('screen_line_matches') }} as matches on labels.label = matches.line_label
    left join known_lines as models on matches.model_id = models.model_id
    group by all
),

sides as (
    select
        matched.file_index,
        count(matched.model_id) filter (matched.side = 'row' and not files.is_long)
        > count(matched.model_id) filter (matched.side = 'column') as has_lines_in_rows
    from matched
    inner join {{ source('raw', 'drug_files') }} as files on matched.file_index = files.file_index
    group by matched.file_index
)

select
    matched.*,
    (matched.side = 'row') = sides.has_lines_in_rows as is_line,
    case
        when is_line and matched.model_id is null
            then 'line in neither the models file nor gene_effect (lines)'
        when not is_line and coalesce(matched.label, matched.name) is null then 'no drug named'
        when
            not is_line
            and lower(coalesce(matched.label, matched.name))
            in ('total', 'sum', 'mean', 'average', 'median')
            then 'total, note or repeated header'
    end as reason
from matched
inner join sides on matched.file_index = sides.file_index
