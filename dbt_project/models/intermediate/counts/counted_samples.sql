{{ config(meta={'rows_from': ['judged_samples']}) }}

with kept as (
    select
        file_index,
        list(position) as positions
    from {{ ref('judged_samples') }}
    where reason is null
    group by file_index
),

samples as (
    select
        judged.*,
        if(judged.reason is null, matches.model_id, null) as model_id,
        list_sort(list_intersect(judged.reference_positions, kept.positions)) as own_references,
        list_sort(list_intersect(judged.spare_positions, kept.positions)) as spare_references
    from {{ ref('judged_samples') }} as judged
    left join kept on judged.file_index = kept.file_index
    left join {{ ref('screen_line_matches') }} as matches on judged.line_label = matches.line_label
)

select
    file,
    file_index,
    position,
    sample,
    model_id,
    coalesce(screen, {{ one_spelling('line_label') }}) as screen,
    days,
    is_control_arm,
    model_id is not null and bool_or(not is_control_arm) over (partition by model_id) as has_arms,
    coalesce({{ one_spelling('condition') }}, if(has_arms, 'untreated', null)) as condition,
    upper(pair) as pair,
    if(len(own_references) > 0, own_references, spare_references) as reference_positions
from samples
