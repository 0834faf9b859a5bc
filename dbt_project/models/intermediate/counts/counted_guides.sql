select
    guides.file,
    guides.file_index,
    guides.guide,
    guides.gene_label,
    guides.chrom,
    guides.position,
    guides.counts,
    matches.gene_id,
    case
        when matches.reason is not null then matches.reason
        -- An alias can be another gene's old name, and its guides would then dilute this gene's.
        when
            matches.trust = 4
            and min(matches.trust) over (partition by guides.file_index, matches.gene_id) < 4
            then 'gene also held under a more trusted name'
    end as reason
from {{ source('raw', 'count_guides') }} as guides
left join {{ ref('screen_gene_matches') }} as matches on guides.gene_label = matches.gene_label
