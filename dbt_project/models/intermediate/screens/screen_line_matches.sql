with labels as (
    select line_label from {{ source('raw', 'matrix_lines') }}
    union
    select line_label from {{ source('raw', 'count_samples') }}
    union
    select line_label from {{ source('raw', 'replicates') }}
    union
    select line_label from {{ source('raw', 'line_mutations') }}
    union
    select line_label from {{ source('raw', 'line_confounders') }}
    union
    select label as line_label from {{ source('raw', 'drug_labels') }}
),

screen_rows as (
    select
        screen_id,
        line_label,
        library
    from {{ source('raw', 'replicates') }}
    union
    select
        screen_id,
        line_label,
        library
    from {{ source('raw', 'line_confounders') }}
),

screens as (
    select
        screen_id,
        min(line_label) as line_label,
        min(library) as library
    from screen_rows
    where screen_id != line_label
    group by screen_id
    having count(distinct line_label) = 1
),

known_lines as (
    select upper(model_id) as id_key from {{ source('raw', 'cell_lines') }}
    union
    select upper(line_label) as id_key from labels
    where line_label is not null
),

line_names as (
    -- A DepMap screen's ID ends in its library. Only a line's first screens bear the line's number.
    select
        labels.line_label,
        upper(labels.line_label) as label_key,
        nullif(regexp_extract(label_key, '^SC-\d+\.([A-Z]+)\d+$', 1), '') as code,
        screens.screen_id is not null or code is not null as is_screen,
        is_screen and screens.screen_id is null and known_lines.id_key is null as is_unmapped,
        case
            when screens.screen_id is not null then screens.line_label
            when code is not null and not is_unmapped then known_lines.id_key
            when regexp_full_match(label_key, 'ACH-\d+') then label_key
            else labels.line_label
        end as line_name,
        coalesce(
            screens.library,
            case code when 'AV' then 'Avana' when 'CD' then 'Humagne-CD' else code end
        ) as screen_library
    from labels
    left join screens on labels.line_label = screens.screen_id
    left join known_lines on known_lines.id_key = 'ACH-' || regexp_extract(labels.line_label, '\d+')
    where labels.line_label is not null
),

names as (
    select distinct line_name as line_label from line_names
),

matched as (
    {{ match_lines('names', source('raw', 'cell_lines')) }}
)

select
    line_names.line_label,
    -- A name that several lines share maps to none of them.
    if(len(matched.model_ids) = 1, matched.model_ids[1], {{ one_spelling('line_names.line_name') }})
        as model_id,
    coalesce(len(matched.model_ids) = 1, false) as in_models,
    line_names.is_screen,
    line_names.screen_library as library,
    coalesce(len(matched.model_ids) > 1, false) as is_shared_name,
    coalesce(
        excluded.reason, if(line_names.is_unmapped, 'screen that no file maps to a line', null)
    ) as reason
from line_names
left join matched on line_names.line_name = matched.line_label
left join {{ ref('excluded_screens') }} as excluded on line_names.line_label = excluded.screen_id
