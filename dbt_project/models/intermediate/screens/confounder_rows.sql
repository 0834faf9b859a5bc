with primary_lines as (
    select
        model_id,
        library
    from {{ ref('screen_file_lines') }}
    where dataset = 'primary' and reason is null
),

second_library as (
    -- Beside a second dataset, what is said of KY screens is not about the primary one.
    select distinct 'KY' as library
    from {{ ref('screen_file_lines') }}
    where
        dataset = 'second_crispr'
        and not exists (
            select 1 from primary_lines
            where primary_lines.library = 'KY'
        )
),

from_file as (
    select
        confounders.role,
        confounders.file,
        confounders.line,
        confounders.line_label,
        matches.model_id,
        matches.in_models,
        coalesce(confounders.library, matches.library) as library,
        confounders.passes_qc is not false and confounders.can_include is not false as passes_qc,
        coalesce(excluded.reason, matches.reason) as exclusion,
        confounders.confounder,
        confounders.number,
        confounders.category
    from {{ source('raw', 'line_confounders') }} as confounders
    left join {{ ref('screen_line_matches') }} as matches
        on confounders.line_label = matches.line_label
    left join {{ ref('excluded_screens') }} as excluded
        on confounders.screen_id = excluded.screen_id
),

statements as (
    select * from from_file
    union all by name
    select
        model_id,
        library
    from primary_lines
    union all by name
    select
        model_id,
        library
    from {{ ref('screen_replicates') }}
    where reason is null
    union all by name
    select
        model_id,
        'growth_pattern' as confounder,
        growth_pattern as category
    from {{ source('raw', 'cell_lines') }}
)

select
    *,
    case
        when model_id is null then 'no line named'
        when exclusion is not null then exclusion
        when not passes_qc then 'screen that fails QC'
        when model_id not in (select primary_lines.model_id from primary_lines)
            then 'line not in the primary dataset'
        when library in (select second_library.library from second_library)
            then 'screen of the second dataset'
    end as reason
from statements
