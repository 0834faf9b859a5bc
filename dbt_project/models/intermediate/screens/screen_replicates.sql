{{ config(meta={'rows_from': ['replicates']}) }}

select
    replicates.role,
    replicates.file,
    replicates.replicate_id,
    replicates.line_label,
    replicates.library,
    matches.model_id,
    matches.in_models,
    case
        when coalesce(lower(replicates.line_label), 'pdna') = 'pdna'
            then 'plasmid, or replicate of no line'
        else {{ replicate_exclusion('replicates', 'excluded.reason') }}
    end as reason
from {{ source('raw', 'replicates') }} as replicates
left join {{ ref('screen_line_matches') }} as matches on replicates.line_label = matches.line_label
left join {{ ref('excluded_screens') }} as excluded on replicates.screen_id = excluded.screen_id
