{{ config(materialized='view') }}

with profiles as (
    {{ matrix_profiles('not layouts.is_omics') }}  -- noqa: PRS
)

select
    dataset,
    gene_id,
    profile as effects
from profiles
-- In a file of several libraries, a gene may be in only one of them.
where list_count(profile) > 0
