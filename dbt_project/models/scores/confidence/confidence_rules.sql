select
    gene_id,
    symbol,
    kind,
    rule,
    detail
from {{ ref('fired_rules') }}
order by gene_id asc, kind desc, rule asc
