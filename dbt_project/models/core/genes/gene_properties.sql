with cells as (
    select
        file_index,
        gene_id,
        generate_subscripts(numbers, 1) as position,
        unnest(numbers) as value,
        unnest(categories) as category
    from {{ ref('matched_properties') }}
    where reason is null
),

from_files as (
    select
        cells.gene_id,
        headers.source,
        headers.property,
        headers.property_group,
        cells.value,
        cells.category
    from cells
    inner join {{ ref('property_columns') }} as headers
        on cells.file_index = headers.file_index and cells.position = headers.position
    where cells.value is not null or cells.category is not null
),

from_transcripts as (
    unpivot {{ ref('transcript_features') }}
    on columns(* exclude (gene_id))
    into name property value value
),

from_networks as (
    unpivot {{ ref('centralities') }}
    on degree, closeness, betweenness
    into name property value value
)

select * from from_files
union all
select
    gene_id,
    'transcripts' as source,
    property,
    'general' as property_group,
    value,
    null as category
from from_transcripts
union all
select
    gene_id,
    network as source,
    property,
    'network' as property_group,
    value,
    null as category
from from_networks
