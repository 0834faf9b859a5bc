with resolved as (
    {{ match_gene_pairs(source('raw', 'paralog_rows')) }}
)

select
    role,
    file,
    concat_ws(' - ', gene_label_1, gene_label_2) as gene_label,
    first_id,
    second_id,
    identity * if(max(identity) over () <= 1, 100, 1) as identity,
    case
        when first_id is null or second_id is null then coalesce(match_reason, 'no pair named')
        when first_id = second_id then 'gene paired with itself'
    end as reason
from resolved
