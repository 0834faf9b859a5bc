with resolved as (
    {{ match_gene_pairs(source('raw', 'interactions')) }}
)

select
    role,
    file,
    network,
    file_index as network_order,
    coalesce(gene_label_1, '?') || ' - ' || coalesce(gene_label_2, '?') as pair_label,
    least(first_id, second_id) as gene_id_1,
    greatest(first_id, second_id) as gene_id_2,
    first_id is not null and second_id is not null as is_matched,
    case
        when not is_matched then coalesce(match_reason, 'no gene named')
        when first_id = second_id then 'a gene with itself'
        when row_number() over (partition by network, gene_id_1, gene_id_2 order by pair_label) > 1
            then 'repeated interaction'
    end as reason
from resolved
