select
    genes.gene_id,
    case
        when count(rules.rule) = 0 then 'good'
        when not bool_or(rules.kind = 'rescue') then 'bad'
    end as training_label,
    coalesce(bool_or(rules.rule = 'dependent_where_unexpressed'), false) as is_unexpressed_dependent
from {{ ref('effect_summaries') }} as genes
left join {{ ref('fired_rules') }} as rules on genes.gene_id = rules.gene_id
group by genes.gene_id
