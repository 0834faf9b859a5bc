with all_scores as (
    select
        this_release.release_id,
        scores.*
    from {{ ref('current_gene_scores') }} as scores
    cross join {{ ref('release') }} as this_release
    union distinct
    select * from {{ source('raw', 'earlier_gene_scores') }}
)

select
    release_id,
    gene_id,
    symbol,
    score,
    value
from all_scores
order by gene_id, score, release_id
