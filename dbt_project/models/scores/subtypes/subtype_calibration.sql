{{ config(meta={'rows_from': ['subtype_predictions']}) }}

select
    least(floor(predictions.probability * 10), 9) / 10 as bin_start,
    count(*) as n_predictions,
    avg(predictions.probability) as mean_probability,
    avg((predictions.subtype = samples.subtype)::integer) as actual_share
from {{ ref('subtype_predictions') }} as predictions
inner join {{ ref('samples') }} as samples on predictions.sample_id = samples.sample_id
inner join {{ ref('study_subtypes') }} as subtypes on samples.subtype = subtypes.subtype
where subtypes.is_studied
group by bin_start
