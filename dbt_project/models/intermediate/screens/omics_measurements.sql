with from_matrices as (
    select
        role,
        file_index,
        gene_id,
        profile as measurements
    from ({{ matrix_profiles('layouts.is_omics') }}) as matrices  -- noqa: PRS
),

long_file_lines as (
    select distinct
        role,
        file_index,
        model_id
    from {{ ref('screen_file_lines') }}
    where position is null and reason is null
),

long_files as (
    select distinct
        role,
        file_index
    from long_file_lines
),

wild_types as (
    -- A line that a long file lists is 0 for its other genes; a line that it lacks is unmeasured.
    select
        long_files.role,
        long_files.file_index,
        list(
            case when long_file_lines.model_id is not null then 0::float end
            order by all_lines.position
        ) as zeros
    from long_files
    cross join {{ ref('screen_lines') }} as all_lines
    left join long_file_lines
        on
            long_files.file_index = long_file_lines.file_index
            and all_lines.model_id = long_file_lines.model_id
    group by long_files.role, long_files.file_index
),

classified as (
    select
        file,
        file_index,
        gene_id,
        model_id,
        unnest(
            case
                when is_hotspot and is_damaging then ['hotspot', 'damaging']
                when is_hotspot then ['hotspot']
                when is_damaging then ['damaging']
                else ['']
            end
        ) as class
    from {{ ref('line_mutation_calls') }}
    where reason is null
),

mutated as (
    select
        classified.file_index,
        classified.class,
        classified.gene_id,
        list(all_lines.position + 1) as places
    from classified
    inner join {{ ref('screen_lines') }} as all_lines on classified.model_id = all_lines.model_id
    group by classified.file_index, classified.class, classified.gene_id
),

from_long_files as (
    select
        wild_types.role,
        mutated.file_index,
        mutated.class,
        mutated.gene_id,
        list_transform(
            generate_series(1, len(wild_types.zeros)),
            lambda place: case
                when list_contains(mutated.places, place) then 1  -- noqa: RF02
                else wild_types.zeros[place]  -- noqa: RF02
            end
        ) as measurements
    from mutated
    inner join wild_types on mutated.file_index = wild_types.file_index
),

profiles as (
    select
        role,
        file_index,
        '' as class,
        gene_id,
        measurements
    from from_matrices
    union all
    select
        role,
        file_index,
        class,
        gene_id,
        measurements
    from from_long_files
),

classes as (
    select
        role,
        file,
        file_index,
        '' as class
    from {{ ref('matrix_gene_matches') }}
    union
    select
        'screens.mutations' as role,
        file,
        file_index,
        class
    from classified
),

sources as (
    select
        role,
        file_index,
        class,
        replace(replace(role, 'screens.', ''), 'mutations', 'mutation') as kind,
        case
            when class != '' then class
            when kind = 'mutation' and parse_filename(file) ilike '%hotspot%' then 'hotspot'
            when kind = 'mutation' and parse_filename(file) ilike '%damaging%' then 'damaging'
            else kind
        end as stem,
        concat_ws(
            '_', stem, nullif(row_number() over (partition by stem order by file, class), 1)
        ) as source
    from classes
)

select
    sources.kind,
    sources.source,
    profiles.gene_id,
    profiles.measurements
from profiles
inner join sources
    on
        profiles.role = sources.role
        and profiles.file_index = sources.file_index
        and profiles.class = sources.class
order by profiles.gene_id, sources.kind, sources.source
