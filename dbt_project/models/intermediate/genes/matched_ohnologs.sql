with resolved as (
    {{ match_gene_pairs(source('raw', 'ohnolog_rows')) }}
)

select
    role,
    file,
    stringency,
    concat_ws(' - ', gene_label_1, gene_label_2) as pair_label,
    first_id,
    second_id,
    case
        when coalesce(first_id, second_id) is null then coalesce(match_reason, 'no gene named')
        else match_reason || ' (its partner is still an ohnolog)'
    end as reason
from resolved
