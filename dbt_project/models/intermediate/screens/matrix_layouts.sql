with own_positions as (
    select
        role,
        file_index,
        dataset,
        model_id,
        list(position order by position) as positions
    from {{ ref('screen_file_lines') }}
    where reason is null and position is not null
    group by role, file_index, dataset, model_id
),

matrices as (
    select distinct
        role,
        file_index,
        dataset
    from own_positions
)

select
    matrices.role,
    matrices.file_index,
    matrices.dataset,
    matrices.dataset in ('expression', 'copy_number', 'mutations') as is_omics,
    list(coalesce(own_positions.positions, [])::bigint[] order by all_lines.position) as positions
from matrices
cross join {{ ref('screen_lines') }} as all_lines
left join own_positions
    on
        matrices.role = own_positions.role
        and matrices.file_index = own_positions.file_index
        and matrices.dataset = own_positions.dataset
        and all_lines.model_id = own_positions.model_id
where all_lines.is_screened or is_omics
group by matrices.role, matrices.file_index, matrices.dataset
