select distinct
    drug,
    gene_id,
    symbol
from {{ ref('matched_drug_targets') }}
where reason is null
order by drug, gene_id
