-- A role is named once it is half as likely again as the other.
{% set leaning_probability = 0.6 %}
-- A candidate's odds are at least this many times those that its length and papers alone give.
{% set beyond_baseline = 2 %}

with predictions as (
    select
        gene_id,
        any_value(fold) as fold,
        max(probability) filter (model = 'full') as probability,
        max(probability) filter (model = 'paper') as paper_probability,
        max(probability) filter (model = 'combined') as combined_probability,
        max(probability) filter (model = 'length_and_attention') as baseline_probability,
        case when combined_probability is null then 'full' else 'combined' end as best_model,
        coalesce(combined_probability, max(probability) filter (model = 'full')) as best,
        coalesce(
            best * (1 - baseline_probability)
            >= {{ beyond_baseline }} * baseline_probability * (1 - best),
            true
        ) as exceeds_baseline
    from {{ ref('cancer_gene_predictions') }}
    group by gene_id
),

cutoffs as (
    select
        model,
        threshold
    from {{ ref('cancer_gene_confusion') }}
    where evaluation = 'cv' and beats_chance
),

ranked as (
    select
        genes.gene_id,
        genes.is_known,
        row_number() over from_the_top as place,
        count(*) filter (not genes.is_known) over from_the_top as candidate_rank,
        avg(genes.is_known::integer) over from_the_top as known_share
    from {{ ref('cancer_gene_classes') }} as genes
    inner join predictions on genes.gene_id = predictions.gene_id
    inner join cutoffs on predictions.best_model = cutoffs.model
    where predictions.exceeds_baseline
    window from_the_top as (order by predictions.best desc, genes.gene_id asc)
),

shortlist as (
    select
        ranked.gene_id,
        ranked.candidate_rank
    from ranked
    cross join {{ source('settings', 'candidates') }} as settings
    qualify
        not ranked.is_known
        and ranked.candidate_rank <= settings.max_candidates
        and ranked.place <= max(ranked.place) filter (
            ranked.known_share >= settings.candidate_precision
        ) over ()
),

reasons as (
    select
        gene_id,
        arg_min(feature, rank) as top_feature
    from {{ ref('cancer_gene_contributions') }}
    where contribution > 0 and feature_group is not null
    group by gene_id
)

select
    genes.gene_id,
    genes.symbol,
    predictions.probability,
    percent_rank() over (order by predictions.probability) as percentile,
    genes.is_known,
    shortlist.gene_id is not null as is_candidate,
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
    predictions.fold,
    predictions.combined_probability,
    shortlist.candidate_rank,
    predictions.baseline_probability,
    predictions.exceeds_baseline,
    coalesce(not genes.is_known and predictions.probability > cutoffs.threshold, false)
        as is_above_threshold
from {{ ref('cancer_gene_classes') }} as genes
inner join predictions on genes.gene_id = predictions.gene_id
left join cutoffs on cutoffs.model = 'full'
left join shortlist on genes.gene_id = shortlist.gene_id
left join reasons on genes.gene_id = reasons.gene_id
left join {{ ref('cancer_gene_roles') }} as roles on genes.gene_id = roles.gene_id
left join {{ ref('gene_study_bins') }} as study on genes.gene_id = study.gene_id
where predictions.probability is not null
order by predictions.probability desc, genes.gene_id asc
