with previous as (
    select distinct earlier.*
    from {{ source('raw', 'earlier_gene_scores') }} as earlier
    inner join {{ source('raw', 'previous_release') }} as previous_release
        on earlier.release_id = previous_release.release_id
)

select
    latest.gene_id,
    latest.symbol,
    latest.score,
    previous.value as previous,
    latest.value as "current",  -- noqa: references.quoting
    latest.value - previous.value as change,
    previous.release_id as previous_release_id
from {{ ref('current_gene_scores') }} as latest
inner join previous on latest.gene_id = previous.gene_id and latest.score = previous.score
order by latest.gene_id, latest.score
