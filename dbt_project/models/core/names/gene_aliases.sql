select
    alias,
    gene_id,
    kind,
    trust
from {{ ref('hgnc_aliases') }}
