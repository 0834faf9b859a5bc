with guide_file as (
    select
        line_label,
        lines_in_rows
    from {{ ref('screen_file_lines') }}
    where role = 'screens.guide_lfc' and line_label is not null
),

mapped_guides as (
    select
        guide,
        bool_or(reason is null) as is_used,
        min(reason) as reason
    from {{ ref('guide_map_rows') }}
    group by guide
),

verdicts as (
    select
        role,
        reason,
        gene_label as example,
        lines_in_rows as is_column
    from {{ ref('matrix_gene_matches') }}
    union all by name
    select
        role,
        reason,
        line_label as example,
        not lines_in_rows as is_column
    from {{ ref('screen_file_lines') }}
    where position is not null
    union all by name
    select
        role,
        'line whose control genes do not separate (lines)' as reason,
        model_id as example
    from {{ ref('matrix_line_scales') }}
    where is_linear and unit is null
    union all by name
    select
        'screens.guide_lfc' as role,
        case
            when mapped_guides.guide is null then 'guide not in the guide map'
            when not mapped_guides.is_used then mapped_guides.reason
        end as reason,
        lfcs.guide as example,
        (select bool_or(guide_file.lines_in_rows) from guide_file) as is_column
    from {{ source('raw', 'guide_lfcs') }} as lfcs
    left join mapped_guides on lfcs.guide = mapped_guides.guide
    union all by name
    select
        role,
        reason,
        concat_ws(' ', guide, gene_label) as example
    from {{ ref('guide_map_rows') }}
    union all by name
    select
        role,
        case
            when reason is not null then reason
            when replicate_id not in (select guide_file.line_label from guide_file)
                then 'replicate not in guide_lfc'
        end as reason,
        replicate_id as example
    from {{ ref('screen_replicates') }}
    union all by name
    select
        role,
        reason,
        example
    from {{ ref('line_mutation_calls') }}
    union all by name
    select
        role,
        reason,
        example
    from {{ ref('screen_gene_lists') }}
    union all by name
    select
        role,
        reason,
        min(line_label) as example
    from {{ ref('confounder_rows') }}
    where role is not null
    group by role, file, line, reason
)

select
    verdicts.role,
    reason || case when verdicts.is_column then ' (columns)' else '' end as reason,
    count(*) as n_rows,
    min(example) as example
from verdicts
where verdicts.reason is not null
group by all
