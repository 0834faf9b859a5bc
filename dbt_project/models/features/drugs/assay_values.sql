{{ config(materialized='view', meta={'rows_from': ['drug_cells']}) }}

with sides as (
    select distinct
        file_index,
        side = 'row' as has_drugs_in_rows
    from {{ ref('drug_assays') }}
),

cells as (
    select
        grid.file_index,
        if(sides.has_drugs_in_rows, grid.row_place, grid.column_place) as assay_place,
        if(sides.has_drugs_in_rows, grid.column_place, grid.row_place) as line_place,
        grid.value
    from {{ source('raw', 'drug_cells') }} as grid
    inner join sides on grid.file_index = sides.file_index
)

select
    assays.assay,
    lines.model_id,
    avg(cells.value)::float as value
from cells
inner join {{ ref('drug_assays') }} as assays
    on cells.file_index = assays.file_index and cells.assay_place = assays.position
inner join {{ ref('drug_grid_labels') }} as lines
    on cells.file_index = lines.file_index and cells.line_place = lines.position
where lines.is_line and lines.reason is null
group by assays.assay, lines.model_id
