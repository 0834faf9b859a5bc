select
    *,  -- noqa: AM04
    row_number() over (partition by subtype order by n_altered desc, symbol asc, gene_id asc)
        as rank
from {{ ref('alteration_shares') }}
where n_altered > 0
order by subtype, rank
