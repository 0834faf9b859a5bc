-- A role is named once it is half as likely again as the other.
{% set leaning_probability = 0.6 %}

with predictions as (
    select
        gene_id,
        any_value(fold) as fold,
        max(probability) filter (model = 'full') as probability,
        max(probability) filter (model = 'paper') as paper_probability
    from {{ source('scores', 'cancer_gene_predictions') }}
    group by gene_id
),

cutoff as (
    select threshold
    from {{ source('scores', 'cancer_gene_confusion') }}
    where model = 'full' and evaluation = 'cv' and beats_chance
),

reasons as (
    select
        gene_id,
        arg_min(feature, rank) as top_feature
    from {{ source('scores', 'cancer_gene_contributions') }}
    where contribution > 0 and feature_group is not null
    group by gene_id
)

select
    genes.gene_id,
    genes.symbol,
    predictions.probability,
    percent_rank() over (order by predictions.probability) as percentile,
    genes.is_known,
    coalesce(not genes.is_known and predictions.probability > cutoff.threshold, false)
        as is_candidate,
    reasons.top_feature,
    roles.oncogene_probability,
    case
        when roles.oncogene_probability >= {{ leaning_probability }} then 'oncogene'
        when roles.oncogene_probability <= 1 - {{ leaning_probability }} then 'tumour_suppressor'
        when roles.oncogene_probability is not null then 'unclear'
    end as leaning,
    study.publications,
    study.study_bin,
    case
        when study.study_bin is not null
            then percent_rank() over (partition by study.study_bin order by predictions.probability)
    end as matched_percentile,
    predictions.paper_probability,
    predictions.fold
from {{ ref('cancer_gene_classes') }} as genes
inner join predictions on genes.gene_id = predictions.gene_id
left join cutoff on true
left join reasons on genes.gene_id = reasons.gene_id
left join {{ source('results', 'cancer_gene_roles') }} as roles on genes.gene_id = roles.gene_id
left join {{ ref('gene_study_bins') }} as study on genes.gene_id = study.gene_id
where predictions.probability is not null
order by predictions.probability desc, genes.gene_id asc
