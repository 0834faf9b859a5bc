select
    gene_id,
    case role
        when 'screens.common_essentials' then 'common_essential'
        else 'nonessential'
    end as control
from {{ ref('screen_gene_lists') }}
where role != 'screens.related_genes' and reason is null
order by gene_id, control
