with orientations as (
    select distinct
        role,
        file_index,
        lines_in_rows
    from {{ ref('matrix_gene_matches') }}
),

labels as (
    select matrix_lines.*
    from {{ source('raw', 'matrix_lines') }} as matrix_lines
    left join orientations
        on
            matrix_lines.role = orientations.role
            and matrix_lines.file_index = orientations.file_index
    where orientations.role is null or matrix_lines.lines_in_rows = orientations.lines_in_rows
    union all by name
    select distinct
        role,
        file,
        file_index,
        line_label
    from {{ source('raw', 'line_mutations') }}
    where is_default is not false
    union all by name
    select distinct
        role,
        file,
        file_index,
        line_label
    from {{ ref('judged_samples') }}
    where line_label is not null and reason is null
),

resolved as (
    select
        labels.*,
        labels.role = 'screens.guide_lfc' as is_replicate,
        case when is_replicate then replicates.model_id else matches.model_id end as line_id,
        case when is_replicate then replicates.in_models else matches.in_models end as is_listed,
        matches.is_screen,
        matches.is_shared_name,
        matches.library,
        coalesce(matches.library = 'KY', false) as is_sanger,
        case
            when labels.line_label is null then 'no line named'
            when lower(labels.line_label) in ('total', 'sum', 'mean', 'average', 'median')
                then 'summary, not a line'
            when is_replicate and replicates.replicate_id is null then 'not in the replicate map'
            when is_replicate then replicates.reason
            else matches.reason
        end as own_fault
    from labels
    left join {{ ref('screen_line_matches') }} as matches on labels.line_label = matches.line_label
    left join {{ ref('screen_replicates') }} as replicates
        on labels.line_label = replicates.replicate_id
),

in_context as (
    select
        *,
        bool_or(is_sanger) over one_role
        and bool_or(library != 'KY') over one_role as mixes_institutes,
        bool_or(role = 'screens.second_crispr') over () as has_second_file,
        bool_or(role in ('screens.gene_effect', 'screens.read_counts'))
            over (partition by line_id) as in_gene_effect
    from resolved
    window one_role as (partition by role)
)

select
    role,
    file,
    file_index,
    lines_in_rows,
    position,
    number_in_file,
    line_label,
    line_id as model_id,
    library,
    is_replicate or is_screen as is_one_of_several,
    is_listed as in_models,
    in_gene_effect,
    case
        when role != 'screens.gene_effect' then replace(role, 'screens.', '')
        when is_sanger and mixes_institutes then 'second_crispr'
        else 'primary'
    end as dataset,
    case
        when own_fault is not null then own_fault
        when role = 'screens.gene_effect' and dataset = 'second_crispr' and has_second_file
            then 'KY screen, where second_crispr names a file of its own'
        when role = 'screens.second_crispr' and mixes_institutes and not is_sanger
            then 'screen of a library other than KY'
        -- A DepMap ID needs no models file, but a name that the file lacks would join to nothing.
        when
            not (is_replicate or is_listed or in_gene_effect or line_id like 'ACH-%')
            and exists (select 1 from {{ source('raw', 'cell_lines') }})
            then if(
                is_shared_name,
                'name that several lines of the models file share',
                'line in neither the models file nor gene_effect'
            )
    end as reason
from in_context
