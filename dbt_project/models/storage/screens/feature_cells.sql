{{ config(materialized='view') }}

with profiles as (
    select
        kind,
        gene_id,
        measurements
    from {{ ref('omics_measurements') }}
    where kind != 'mutation'
    union all
    select
        kind,
        gene_id,
        list_reduce(  -- noqa: PRS
            list(measurements),
            lambda so_far, other: list_transform(so_far, lambda x, i: greatest(x, other[i]))
        ) as measurements
    from {{ ref('omics_measurements') }}
    where kind = 'mutation'
    group by kind, gene_id
)

{{ stored_cells('profiles', ref('feature_keys'), 'gene_id, kind', 'measurements', 'value') }}
