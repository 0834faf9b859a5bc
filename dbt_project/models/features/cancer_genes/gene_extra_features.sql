with stringencies as (
    select distinct stringency from {{ ref('ohnologs') }}
),

screens as (
    select
        gene_id,
        'confidence' as property,
        confidence as value
    from {{ ref('confidence_scores') }}
    union all
    select
        gene_id,
        'norm_lrt' as property,
        norm_lrt as value
    from {{ ref('skew_t_ratios') }}
    union all
    select
        gene_id,
        'mean_effect' as property,
        mean_effect as value
    from {{ ref('effect_summaries') }}
)

select
    genes.gene_id,
    'ohnologs: ' || stringencies.stringency as feature,
    'ohnologs' as feature_group,
    (ohnologs.gene_id is not null)::double as value,
    null::varchar as category
from {{ ref('coding_genes') }} as genes
cross join stringencies
left join {{ ref('ohnologs') }} as ohnologs
    on genes.gene_id = ohnologs.gene_id and stringencies.stringency = ohnologs.stringency
union all
select
    screens.gene_id,
    'screens: ' || screens.property as feature,
    'screens' as feature_group,
    screens.value,
    null::varchar as category
from screens
inner join {{ ref('coding_genes') }} as genes on screens.gene_id = genes.gene_id
where screens.value is not null
