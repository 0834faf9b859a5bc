{{ config(meta={'rows_from': ['count_guides']}) }}

-- A label that HGNC lacks, with this many times the usual number of guides, names controls.
{% set most_guides = 10 %}

with genes as (
    select
        labels.file_index,
        labels.guide,
        min(labels.gene_label) as gene_label,
        min(matches.gene_id) as gene_id,
        min(matches.trust) as trust,
        if(
            count(distinct coalesce(matches.gene_id, labels.gene_label)) > 1,
            'guide of several genes',
            min(matches.reason)
        ) as reason
    from {{ source('raw', 'count_guide_genes') }} as labels
    inner join {{ ref('screen_gene_matches') }} as matches on labels.gene_label = matches.gene_label
    group by labels.file_index, labels.guide
),

sizes as (
    select
        file_index,
        gene_id,
        min(trust) as best_trust,
        count(*) / median(count(*)) over (partition by file_index) as relative_size
    from genes
    where reason is null
    group by file_index, gene_id
)

select
    guides.file,
    guides.file_index,
    guides.row_number,
    guides.guide,
    guides.chrom,
    guides.position,
    guides.pool,
    guides.counts,
    genes.gene_label,
    genes.gene_id,
    case
        when guides.is_control then null
        else coalesce(
            {{ guide_exclusion('guides.is_used', 'genes.gene_label', 'genes.reason') }},
            case
                -- An alias can be another gene's old name, whose guides would dilute this gene's.
                when genes.trust = 4 and sizes.best_trust < 4
                    then 'gene also held under a more trusted name'
                when genes.trust = 5 and sizes.relative_size > {{ most_guides }}
                    then 'unknown gene with very many guides: list controls under `control_guides`'
            end
        )
    end as reason
from {{ source('raw', 'count_guides') }} as guides
left join genes on guides.file_index = genes.file_index and guides.guide = genes.guide
left join sizes on genes.file_index = sizes.file_index and genes.gene_id = sizes.gene_id
