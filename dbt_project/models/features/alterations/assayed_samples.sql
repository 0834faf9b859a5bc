{{ config(materialized='view') }}

with memberships as (
    select
        sample_id,
        donor_id,
        panel,
        coverage,
        -- `all` is the name of the whole cohort.
        unnest([if(subtype = 'all', 'all (subtype)', subtype), 'all']) as subtype
    from {{ ref('samples') }}
)

select
    memberships.*,
    assays.has_segments,
    assays.has_gene_calls,
    assays.fusion_testing
from memberships
inner join {{ ref('sample_assays') }} as assays on memberships.sample_id = assays.sample_id
where memberships.subtype is not null
