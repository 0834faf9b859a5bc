{{ config(materialized='view') }}

with own as (
    select
        list(model_id order by position) as model_ids,
        list(position + 1 order by position) as places
    from {{ ref('screen_lines') }}
    where is_own
),

cells as (
    select
        omics.gene_id,
        unnest(own.model_ids) as model_id,
        unnest(list_select(omics.measurements, own.places)) as copies
    from {{ ref('omics_measurements') }} as omics
    cross join own
    where omics.kind = 'copy_number'
)

select * from cells
where copies is not null
