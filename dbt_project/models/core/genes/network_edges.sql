select
    network,
    network_order,
    gene_id_1,
    gene_id_2
from {{ ref('matched_interactions') }}
where reason is null
order by network_order, gene_id_1, gene_id_2
