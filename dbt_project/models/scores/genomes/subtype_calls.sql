select
    predictions.sample_id,
    samples.donor_id,
    samples.subtype as given_subtype,
    predictions.subtype as predicted,
    predictions.probability,
    predictions.typicality,
    predictions.is_unlike_any,
    predictions.is_out_of_fold,
    samples.n_mutations
from {{ source('scores', 'subtype_predictions') }} as predictions
inner join {{ ref('samples') }} as samples on predictions.sample_id = samples.sample_id
qualify row_number() over (
    partition by predictions.sample_id
    order by predictions.probability desc, predictions.subtype asc
) = 1
